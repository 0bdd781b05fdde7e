"""`beeuni doctor`."""

import re

from beeuni import Beeuni, NotFoundError, __version__, models
from beeuni_client import api

from ._exits import CommandError, Exit
from ._options import Json, ProjectId, connect
from ._terminal import one_line, write, write_json, write_table

# The deployment passes these on to the sandbox unread, so its own description cannot vouch for them.
PROXIED = "/p/"
# A deployment that has sessions and lacks all of the inbox was built before the inbox was.
INBOX = {"create_prompt", "list_prompts", "delete_prompt"}
# The SDK serves both generations of the service, so it misses neither's operations on the other.
ONLY_NEWER = {"get_log", "get_usage", "list_asks", "answer_ask"}
NOT_ON_NEWER = {"get_transcript", "ensure_warm_session"}
OLDER = (
    "the deployment is older than this SDK, and needs an upgrade: it has no prompt inbox, so `run` and `send` fail,"
    " and so do the other missing operations"
)


def doctor(*, project: ProjectId = None, json: Json = False) -> None:
    """Check the URL and the key, and list the operations that the deployment lacks. It only reads."""
    with connect() as client:
        projects = {each.project_id: each.name for each in _projects(client, project)}
        if not json:
            write(f"beeuni {__version__}\n{client.base_url} answers, and accepts the key.\n")
            write("".join(one_line(f"Project {key}: {name}") + "\n" for key, name in projects.items()))
        offered = _offered_routes(client)

    found: dict[str, dict[str, str]] = {"present": {}, "missing": {}, "unchecked": {}}
    is_newer = ("GET", "/projects/{}/sessions/{}/log") in offered
    for name, (method, path) in sorted(api.ROUTES.items()):
        is_offered = (method, _shape(path)) in offered
        if not is_offered and name in (NOT_ON_NEWER if is_newer else ONLY_NEWER):
            continue
        verdict = "present" if is_offered else "unchecked" if path.startswith(PROXIED) else "missing"
        found[verdict][name] = f"{method} {path}"
    is_older = "create_session" in found["present"] and found["missing"].keys() >= INBOX

    if json:
        about = {"version": __version__, "base_url": client.base_url, "projects": projects, "older": is_older}
        write_json(about | found)
    else:
        write(f"\nIts openapi.json lists {len(found['present'])} of our {sum(map(len, found.values()))} operations.\n")
        write("That vouches for their methods and paths, and not for their bodies.\n")
        for verdict, heading in (
            ("unchecked", "Not checked, as a sandbox serves them (`beeuni run` tries the main ones)"),
            ("missing", "Missing"),
        ):
            if found[verdict]:
                write(f"\n{heading}:\n")
                write_table(["", ""], found[verdict].items())
    if is_older:
        raise CommandError(OLDER, Exit.INCOMPATIBLE)
    if found["missing"]:
        fix = "calls to them may fail: correct their routes in openapi.yaml and run `make generate`"
        raise CommandError(f"the deployment lacks {len(found['missing'])} of our operations; {fix}", Exit.INCOMPATIBLE)


def _projects(client: Beeuni, project: str | None) -> list["models.ProjectInfo"]:
    # A key that is bound to one project may not list any.
    return [client.project(project.strip()).get()] if project and project.strip() else client.projects.list()


def _offered_routes(client: Beeuni) -> set[tuple[str, str]]:
    try:
        paths = client.raw.get_httpx_client().request(method="GET", url="/openapi.json").json()["paths"]
        return {(method.upper(), _shape(path)) for path, item in paths.items() for method in item}
    except (NotFoundError, ValueError, LookupError, TypeError, AttributeError) as error:
        problem = f"{client.base_url}/openapi.json is no API description, so no operation can be checked"
        raise CommandError(f"{problem}; check BEEUNI_API_URL", Exit.INCOMPATIBLE) from error


def _shape(path: str) -> str:
    """A deployment may name its parameters otherwise, and may or may not count the version as part of a path."""
    return re.sub(r"\{[^/]*\}|(?<=/):[^/]+", "{}", re.sub(r"^/v\d+(?=/)", "", path)).rstrip("/")
