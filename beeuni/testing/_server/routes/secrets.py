"""An account's provider keys, and sessions' pools of them. A key's value is never kept."""

import uuid

from ..._wire import NULL, Json, Refusal, timestamp
from ..bodies import JSONResponse
from ..platform import Platform, Session
from ..routing import SESSION, Call, route

SECRETS = "/v1/accounts/{account_id}/secret-resources"
POOLS = SESSION + "/provider-secret-pools"
FLAG = "pooled_provider_secrets"
REQUIRED = ("label", "provider_id", "name", "value", "consumer", "strategy")


@route("GET", SECRETS)
async def list_secrets(call: Call) -> Json:
    wanted = (None, call.request.query_params.get("project_id"))
    return {"secrets": [secret for secret in _secrets(call).values() if secret["project_id"] in wanted]}


@route("POST", SECRETS)
async def create_secret(call: Call) -> JSONResponse:
    platform, secrets = call.platform, _secrets(call)
    platform.require_feature(FLAG)
    body = call.fields(*REQUIRED, **dict.fromkeys(REQUIRED, str), project_id=str, access_mode=str, user_ids=list)
    if body.get("project_id", platform.project_id) != platform.project_id:
        raise Refusal(404, "project not found")
    secret = {
        **{name: body[name] for name in REQUIRED if name != "value"},
        "secret_id": str(uuid.uuid4()),
        "account_id": platform.account_id,
        "project_id": body.get("project_id"),
        "active": True,
        "can_use": True,
        "created_by": platform.user_id,
        "created_at": timestamp(),
        **_access(platform, body.get("access_mode", "project"), body.get("user_ids", [])),
    }
    secrets[secret["secret_id"]] = secret
    return JSONResponse(secret, 201)


@route("PUT", SECRETS + "/{secret_id}/access")
async def set_secret_access(call: Call) -> Json:
    body = call.fields("mode", "user_ids", mode=str, user_ids=list)
    if (secret := _secrets(call).get(call.params["secret_id"])) is None:
        raise Refusal(404, "secret not found")
    secret.update(_access(call.platform, body["mode"], body["user_ids"]))
    return secret


@route("GET", POOLS)
async def list_secret_pools(call: Call) -> Json:
    call.platform.require_feature(FLAG)
    pools = [_pool(call.session, provider) for provider in call.session.pools]
    return {"pools": pools, "can_edit": call.platform.values.can_manage}


@route("GET", POOLS + "/{provider_id}")
async def get_secret_pool(call: Call) -> Json:
    call.platform.require_feature(FLAG)
    return _pool(call.session, call.params["provider_id"])


@route("PUT", POOLS + "/{provider_id}")
async def set_secret_pool(call: Call) -> Json:
    session, provider = call.managed_session, call.params["provider_id"]
    ids = call.fields("secret_ids", secret_ids=(list, NULL))["secret_ids"]
    check_pool(call.platform, provider, ids or [])
    session.pools[provider] = ids
    if ids is None:
        del session.pools[provider]
    return _pool(session, provider)


def check_pool(platform: Platform, provider: str, ids: list[str]) -> None:
    platform.require_feature(FLAG)
    if not platform.values.features.get("llm_gateway"):
        raise Refusal(409, "pools need the flag llm_gateway")
    if any(platform.secrets.get(str(secret_id), {}).get("provider_id") != provider for secret_id in ids):
        raise Refusal(403, f"a secret is not a usable key of {provider}")


def _pool(session: Session, provider: str) -> Json:
    return {
        "provider_id": provider,
        "configured": provider in session.pools,
        "secret_ids": session.pools.get(provider, []),
    }


def _secrets(call: Call) -> dict[str, Json]:
    if call.params["account_id"] != call.platform.account_id:
        raise Refusal(404, "account not found")
    return call.platform.secrets


def _access(platform: Platform, mode: str, user_ids: list[str]) -> Json:
    if mode not in ("project", "members"):
        raise Refusal(400, "the mode is project or members")
    granted = list(dict.fromkeys([platform.user_id, *map(str, user_ids)])) if mode == "members" else []
    return {"access_mode": mode, "granted_user_ids": granted, "updated_at": timestamp()}
