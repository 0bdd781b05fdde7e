"""Have the agent fix a project's failing tests. If they then pass, MERGE its change.

python examples/fix_tests.py    # needs BEEUNI_API_KEY, BEEUNI_API_URL, BEEUNI_PROJECT_ID and the pydantic extra
"""

import os
import sys
from dataclasses import dataclass

from beeuni import Beeuni, Policy, Project


@dataclass
class Verdict:
    cause: str
    fixed: bool


def fix_tests(project: Project) -> bool:
    policy = Policy(commands=["pytest", "pytest -q", "git diff"], edit=["src/**"], allow=["read", "grep", "glob"])
    with project.sessions.create() as session:
        result = session.run(
            "Fix the failing tests", on_permission=policy, output_type=Verdict, max_cost=2.0, timeout=1800
        )
        print(f"{result.output.cause} ({result.usage.steps} steps, cost {result.usage.cost:.2f})")
        tests = session.exec("pytest -q", timeout=900)  # do not take the agent's word for it
        diff = session.diff()
        print(tests.stdout, tests.stderr, diff.patch, sep="\n")
        if not (result.output.fixed and tests.exit_code == 0 and diff.files):
            return False
        session.commit("Fix the failing tests")
        request = session.create_change_request("Fix the failing tests", description=result.output.cause)
    print("Merged as", project.change_requests.merge(request.cr_id).merge_commit_sha)
    return True


if __name__ == "__main__":
    with Beeuni() as client:
        is_fixed = fix_tests(client.project(os.environ["BEEUNI_PROJECT_ID"]))
    sys.exit(0 if is_fixed else "Nothing was merged.")
