"""The newer service's record of the requests to the model. Only it has their cost: the runtime reports 0."""

from math import fsum

from attrs import frozen

from .._wire import Json


@frozen
class Charge:
    prompt_id: str
    """The user message that the step answers."""
    model: str
    tokens: Json
    billed: float
    """What the service bills, in US dollars."""
    on_own_key: float
    """What the user's own provider bills."""


def totals(charges: list[Charge]) -> Json:
    """Add them up as `UsageTotals`."""
    billed, on_own_key = fsum(each.billed for each in charges), fsum(each.on_own_key for each in charges)
    return {
        "cost": billed + on_own_key,
        "beeuni_cost": billed,
        "provider_cost": on_own_key,
        "compute_cost": 0,
        "billed_cost": billed,
        "request_count": len(charges),
        "input_tokens": sum(each.tokens["input"] for each in charges),
        "output_tokens": sum(each.tokens["output"] for each in charges),
        "cached_tokens": sum(each.tokens["cache"]["read"] for each in charges),
        "cache_write_tokens": sum(each.tokens["cache"]["write"] for each in charges),
    }


def session_cost(charges: list[Charge]) -> Json:
    """Add them up as the amounts of a `SessionCost`."""
    total = totals(charges)
    counts = {name: count for name, count in total.items() if name.endswith(("_count", "_tokens"))}
    billed = dict.fromkeys(("total_cost", "llm_cost", "llm_beeuni_cost"), total["billed_cost"])
    return {**counts, **billed, "llm_provider_cost": total["provider_cost"]}


def model_usage(charges: list[Charge]) -> Json:
    """Add them up as a `ModelUsage`."""
    turns: Json = {}
    for charge in charges:
        turn = turns.setdefault(charge.prompt_id, {"served_models": [charge.model], "billed_cost": 0})
        turn["billed_cost"] += charge.billed
    return {"billed_cost": totals(charges)["billed_cost"], "turns": turns}
