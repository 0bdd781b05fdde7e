"""Migrate many packages at once under one budget, with a change request for each. After a crash, run it again.

python examples/fan_out.py auth billing ...    # needs BEEUNI_API_KEY, BEEUNI_API_URL, BEEUNI_PROJECT_ID and rich
"""

import sys

from rich.progress import Progress

from beeuni import Beeuni, Policy, Session


def migrate(session: Session, package: str) -> int:
    policy = Policy(edit=[f"{package}/**"], allow=["read", "grep", "glob"])
    session.run(f"Move the package {package} to the new logging API", on_permission=policy, timeout=1800)
    session.exec(["pytest", "-q", package], check=True)
    session.commit(f"Migrate {package}")
    return session.create_change_request(f"Migrate {package}", exist_ok=True).number


packages = sys.argv[1:] or sys.exit(__doc__)
with Beeuni() as client, Progress() as progress:
    bar = progress.add_task("Migrating", total=len(packages))
    outcomes = client.project().map(
        migrate, packages, concurrency=4, max_cost=20, key="logging", on_outcome=lambda _: progress.advance(bar)
    )
for outcome in outcomes:
    print(f"{outcome.task}: {outcome.error or f'change request {outcome.value}'} (cost {outcome.usage.cost:.2f})")
sys.exit(any(outcome.error for outcome in outcomes))
