import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter


class Spans(InMemorySpanExporter):
    def named(self, name):
        return [span for span in self.get_finished_spans() if span.name.startswith(name)]

    def text(self):
        return "".join(span.to_json() for span in self.get_finished_spans())


@pytest.fixture
def spans():
    return Spans()


@pytest.fixture
def tracer_provider(spans):
    provider = TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(SimpleSpanProcessor(spans))
    return provider
