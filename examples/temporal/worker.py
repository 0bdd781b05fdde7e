"""A Temporal worker, for jobs that outgrow `project.map` and one machine. If it dies, another finishes its turns.

Needs TEMPORAL_ADDRESS, BEEUNI_API_KEY, BEEUNI_API_URL and BEEUNI_PROJECT_ID.
"""

import asyncio
import os
from datetime import timedelta

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.common import RetryPolicy
from temporalio.exceptions import ApplicationError
from temporalio.worker import Worker

with workflow.unsafe.imports_passed_through():
    from beeuni import AsyncBeeuni, AsyncProject, BeeuniError, ClientClosedError, RateLimitError

TASK_QUEUE = "beeuni-jobs"
HEARTBEAT_SECONDS = 1


class Jobs:
    def __init__(self, project: AsyncProject) -> None:
        self._project = project

    @activity.defn
    async def run_job(self, prompt: str) -> str:
        info = activity.info()
        # The key is the same in every attempt, so each joins the first one's session and turn.
        key = f"{info.workflow_run_id}/{info.activity_id}"
        print(f"attempt {info.attempt} of {prompt!r}")

        async def beat() -> None:
            while True:  # on a timer, as an agent may be silent for minutes
                activity.heartbeat()
                await asyncio.sleep(HEARTBEAT_SECONDS)

        beating = asyncio.create_task(beat())
        try:
            result = await self._project.run(
                prompt, idempotency_key=key, session_options={"labels": [key]}, on_permission="reject"
            )
            return result.text
        except asyncio.CancelledError:
            # A worker that shuts down is cancelled too, and must leave the turn to the next.
            if (cause := activity.cancellation_details()) and cause.cancel_requested:
                await self._project.sessions.stop_all(labels=[key], unless_busy=False)
            raise
        except BeeuniError as error:
            wait = error.retry_after if isinstance(error, RateLimitError) else None
            raise ApplicationError(
                error.message,
                type=type(error).__name__,
                non_retryable=not (error.retryable or isinstance(error, ClientClosedError)),
                next_retry_delay=timedelta(seconds=wait) if wait else None,
            ) from error
        finally:
            beating.cancel()


@workflow.defn
class AskAgent:
    @workflow.run
    async def run(self, prompt: str) -> str:
        return await workflow.execute_activity_method(
            Jobs.run_job,
            prompt,
            schedule_to_close_timeout=timedelta(hours=2),
            heartbeat_timeout=timedelta(seconds=5 * HEARTBEAT_SECONDS),
            # Or the workflow would end first, and the activity could not tell a cancellation from its own timeout.
            cancellation_type=workflow.ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
            retry_policy=RetryPolicy(non_retryable_error_types=["ValueError", "TypeError"]),
        )


async def main() -> None:
    temporal = await Client.connect(os.environ["TEMPORAL_ADDRESS"])
    async with AsyncBeeuni() as client:
        jobs = Jobs(client.project())
        await Worker(temporal, task_queue=TASK_QUEUE, workflows=[AskAgent], activities=[jobs.run_job]).run()


if __name__ == "__main__":
    asyncio.run(main())
