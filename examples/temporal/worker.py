"""A Temporal worker whose activity runs one turn. If the worker dies, another finishes that same turn.

Needs TEMPORAL_ADDRESS, BEEUNI_API_KEY and BEEUNI_API_URL.
"""

import asyncio
import os
from dataclasses import dataclass
from datetime import timedelta

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.common import RetryPolicy
from temporalio.exceptions import ApplicationError
from temporalio.worker import Worker

with workflow.unsafe.imports_passed_through():
    from beeuni import AsyncBeeuni, BeeuniError, ClientClosedError, RateLimitError, Receipt

TASK_QUEUE = "beeuni-turns"
HEARTBEAT_SECONDS = 1


@dataclass
class Job:
    project_id: str
    session_id: str
    prompt: str


class Turns:
    def __init__(self, client: AsyncBeeuni) -> None:
        self._client = client

    @activity.defn
    async def run_turn(self, job: Job) -> str:
        info = activity.info()
        # Each heartbeat carries the receipt, once there is one, and Temporal gives it to the next attempt.
        details = list(info.heartbeat_details)

        async def beat() -> None:
            while True:  # on a timer, as an agent may be silent for minutes
                activity.heartbeat(*details)
                await asyncio.sleep(HEARTBEAT_SECONDS)

        beating = asyncio.create_task(beat())
        try:
            session = self._client.session(job.project_id, job.session_id)
            if details:
                turn = session.turn(Receipt.from_dict(details[0]), on_permission="reject")
            else:
                # The key is the same in every attempt. It covers a worker that died before its receipt was stored.
                key = f"{info.workflow_run_id}/{info.activity_id}"
                turn = session.run_stream(job.prompt, idempotency_key=key, on_permission="reject")
            async with turn:
                print(f"attempt {info.attempt} {'rejoined' if details else 'submitted'} {turn.receipt.prompt_id}")
                details[:] = [turn.receipt.to_dict()]
                try:
                    return (await turn.result()).text
                except asyncio.CancelledError:
                    # A worker that shuts down is cancelled too, and must leave the turn to the next.
                    if (cause := activity.cancellation_details()) and cause.cancel_requested:
                        await turn.abort()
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
    async def run(self, job: Job) -> str:
        return await workflow.execute_activity_method(
            Turns.run_turn,
            job,
            schedule_to_close_timeout=timedelta(hours=2),
            heartbeat_timeout=timedelta(seconds=5 * HEARTBEAT_SECONDS),
            retry_policy=RetryPolicy(non_retryable_error_types=["ValueError", "TypeError"]),
        )


async def main() -> None:
    temporal = await Client.connect(os.environ["TEMPORAL_ADDRESS"])
    async with AsyncBeeuni() as client:
        await Worker(temporal, task_queue=TASK_QUEUE, workflows=[AskAgent], activities=[Turns(client).run_turn]).run()


if __name__ == "__main__":
    asyncio.run(main())
