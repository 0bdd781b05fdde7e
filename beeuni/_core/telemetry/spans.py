"""OpenTelemetry spans, by its conventions for GenAI. They hold ids, names and counts, and never anyone's text."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx
from opentelemetry import trace

from beeuni_client import models

from ..._version import __version__
from ...errors import ApiError, TurnError
from ...turn_events import TurnEvent, TurnPermission, TurnQuestion, TurnTool
from ...turns import TurnResult
from .tracing import Tracer, TurnTrace

CONVENTIONS = "https://opentelemetry.io/schemas/1.41.0"


class OpenTelemetryTracer(Tracer):
    def __init__(self, provider: trace.TracerProvider, base_url: str) -> None:
        self._tracer = provider.get_tracer("beeuni", __version__, CONVENTIONS)
        self._url = httpx.URL(base_url)

    @contextmanager
    def span(self, name: str, attributes: Mapping[str, Any]) -> Iterator[None]:
        span = self._tracer.start_span(name, attributes=attributes)
        with trace.use_span(span, end_on_exit=True, record_exception=False, set_status_on_exception=False):
            try:
                yield
            except BaseException as error:
                _fail(span, _type_of(error))
                raise

    def turn(self, ids: tuple[str, str]) -> TurnTrace:
        attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.provider.name": "beeuni",
            "gen_ai.conversation.id": ids[1],
            "beeuni.project.id": ids[0],
            "server.address": self._url.host,
        }
        port = {"server.port": self._url.port or (443 if self._url.scheme == "https" else 80)}
        span = self._tracer.start_span("invoke_agent", kind=trace.SpanKind.CLIENT, attributes={**attributes, **port})
        return OpenTelemetryTurn(self._tracer, span)


class OpenTelemetryTurn(TurnTrace):
    def __init__(self, tracer: trace.Tracer, span: trace.Span) -> None:
        self._tracer, self._span = tracer, span
        self._context = trace.set_span_in_context(span)
        self._tools: dict[str, trace.Span] = {}
        self._asks: dict[str, trace.Span] = {}
        self._error_type: str | None = None

    @contextmanager
    def active(self) -> Iterator[None]:
        with trace.use_span(self._span, record_exception=False, set_status_on_exception=False):
            try:
                yield
            except BaseException as error:
                self._error_type = _type_of(error)
                raise
        self._error_type = None  # the caller has dealt with it, and the turn goes on

    def note(self, events: list[TurnEvent]) -> None:
        for event in events:
            if isinstance(event, TurnTool) and event.part.state.status != "pending":
                self._on_tool(event.part)
            elif isinstance(event, TurnPermission | TurnQuestion):
                attributes = {"beeuni.ask.id": event.ask.id}
                if isinstance(event, TurnPermission):
                    attributes["beeuni.ask.permission"] = event.ask.permission
                self._asks[event.ask.id] = self._tracer.start_span(
                    f"ask {event.type}", self._context, attributes=attributes
                )

    def note_open_asks(self, ask_ids: Collection[str]) -> None:
        for ask_id in self._asks.keys() - set(ask_ids):
            self._asks.pop(ask_id).end()

    def end(self, result: Callable[[], TurnResult] | None, *, is_over: bool) -> None:
        if not (span := self._span).is_recording():
            return
        for child in (*self._tools.values(), *self._asks.values()):
            child.end()
        span.set_attribute("beeuni.turn.over", is_over)
        if result:
            span.set_attributes(attributes := _describe(result()))
            if agent := attributes.get("gen_ai.agent.name"):
                span.update_name(f"invoke_agent {agent}")
        leaving = sys.exception()
        if leaving and not is_over and not isinstance(leaving, Exception | GeneratorExit):
            self._error_type = _type_of(leaving)  # a cancellation or Ctrl-C, in the caller's own part of the block
        if self._error_type:
            _fail(span, self._error_type)
        span.end()

    def _on_tool(self, part: models.ToolPart) -> None:
        """The times are the runtime's, as a call may be over before a turn that polls sees it."""
        state, time = part.state, part.state.time or models.Span()
        if part.id not in self._tools:
            attributes = {
                "gen_ai.operation.name": "execute_tool",
                "gen_ai.tool.name": part.tool,
                "gen_ai.tool.call.id": part.call_id,
            }
            began = _nanoseconds(time.start or time.end)
            self._tools[part.id] = self._tracer.start_span(
                f"execute_tool {part.tool}", self._context, attributes=attributes, start_time=began
            )
        if state.status != "running":
            span = self._tools.pop(part.id)
            if state.status == "error":
                _fail(span, "tool_error")
            span.end(_nanoseconds(time.end))


def _describe(result: TurnResult) -> dict[str, Any]:
    usage, asked = result.usage, models.PromptCreate.from_dict(result.receipt.request).overrides
    step = next((each.info for each in reversed(result.messages) if each.info.role == "assistant"), None)
    attributes = {
        "beeuni.prompt.id": result.receipt.prompt_id,
        "gen_ai.agent.name": (step and step.agent) or (asked and asked.agent),
        "gen_ai.request.model": asked and asked.model and asked.model.model_id,
        "gen_ai.response.model": step and step.model_id,
        "gen_ai.response.finish_reasons": step and step.finish and [step.finish],
        # Our counts do not overlap. The conventions' totals include the cached tokens and the reasoning.
        "gen_ai.usage.input_tokens": usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens,
        "gen_ai.usage.output_tokens": usage.output_tokens + usage.reasoning_tokens,
        "gen_ai.usage.cache_read.input_tokens": usage.cache_read_tokens,
        "gen_ai.usage.cache_creation.input_tokens": usage.cache_write_tokens,
        "gen_ai.usage.reasoning.output_tokens": usage.reasoning_tokens,
        "beeuni.usage.cost": usage.cost,
        "beeuni.usage.steps": usage.steps,
    }
    return {name: value for name, value in attributes.items() if value}


def _fail(span: trace.Span, error_type: str) -> None:
    """An error's message stays out, as it may quote the prompt or the answer."""
    span.set_attribute("error.type", error_type)
    span.set_status(trace.StatusCode.ERROR)


def _type_of(error: BaseException) -> str:
    return (isinstance(error, ApiError | TurnError) and error.code) or type(error).__name__


def _nanoseconds(milliseconds: float | None) -> int | None:
    return int(milliseconds * 1000) * 1000 if milliseconds else None
