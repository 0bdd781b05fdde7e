"""Put one question to many sessions at once, a few sandboxes at a time. One failure does not end the others.

Needs BEEUNI_API_URL, BEEUNI_API_KEY and BEEUNI_PROJECT_ID; `beeuni serve` prints all three.
"""

import asyncio
import os
import sys

from beeuni import AsyncBeeuni, AsyncProject, BeeuniError, Policy

MODULES = ["auth", "billing", "cache", "email", "export", "search", "storage", "webhooks"]
# Each running session is a billed sandbox.
AT_ONCE = 4


async def review(project: AsyncProject, module: str, slots: asyncio.Semaphore) -> bool:
    try:
        # Leaving the block stops the sandbox, on an error or Ctrl-C too.
        async with slots, project.sessions.create(name=f"Review {module}", labels=["review"]) as session:
            result = await session.run(
                f"Name the riskiest function in the {module} module.",
                on_permission=Policy(allow=["read", "grep", "glob"]),
                timeout=600,
            )
    except BeeuniError as error:
        print(f"{module} failed: {error}", file=sys.stderr)
        return False
    print(f"{module}: {result.text}")
    return True


async def main() -> int:
    async with AsyncBeeuni() as client, asyncio.TaskGroup() as group:
        project = client.project(os.environ["BEEUNI_PROJECT_ID"])
        slots = asyncio.Semaphore(AT_ONCE)
        reviews = [group.create_task(review(project, module, slots)) for module in MODULES]
    return 0 if all(task.result() for task in reviews) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
