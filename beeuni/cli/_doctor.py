"""`beeuni doctor`."""

import re
from dataclasses import asdict

from beeuni import Beeuni, NotFoundError, __version__, models
from beeuni_client import api

from ._agent_checks import Asking, Repository, check_asking, check_repository
from ._exits import CommandError, Exit
from ._options import AgentName, Json, ProjectId, connect
from ._terminal import one_line, write, write_json, write_table

# The deployment passes these on to the sandbox unread, so its own description cannot vouch for them.
PROXIED = "/p/"
# A deployment that has sessions and lacks all of the inbox was built before the inbox was.
INBOX = {"create_prompt", "list_prompts", "delete_prompt"}
LOG_ROUTE = ("GET", "/projects/{}/sessions/{}/log")
# The SDK serves both generations of the service, so it misses neither's operations on the other.
ONLY_NEWER = {"get_log", "get_usage", "list_asks", "answer_ask"}
NOT_ON_NEWER = {"get_transcript", "ensure_warm_session"}
NEWER = "the newer generation, which keeps a log, parks unanswered asks and starts workspaces empty"
BEFORE_NEWER = "the older generation, which saves transcripts. The SDK supports it and the newer one"
BEFORE_THE_INBOX = "older than both generations that the SDK supports"
OLDER = (
    "the deployment is older than this SDK, and needs an upgrade: it has no prompt inbox, so `run` and `send` fail,"
    " and so do the other missing operations"
)


def doctor(*, project: ProjectId = None, agent_name: AgentName = None, boot: bool = False, json: Json = False) -> None:
    """Check the URL, the key, the service's generation and the agent, and list the operations that are lacking.

    It only reads, unless you add --boot.

    Args:
        boot: On the newer service, start a sandbox to see whether it gets a repository, and delete it. That is billed.
    """
    with connect() as client:
        projects = {each.project_id: each.name for each in _projects(client, project)}
        if not json:
            write(f"beeuni {__version__}\n{client.base_url} answers, and accepts the key.\n")
            write("".join(one_line(f"Project {key}: {name}") + "\n" for key, name in projects.items()))
        offered = _offered_routes(client)
        is_newer = LOG_ROUTE in offered
        found = _sort_operations(offered, NOT_ON_NEWER if is_newer else ONLY_NEWER)
        is_older = "create_session" in found["present"] and found["missing"].keys() >= INBOX
        checks: dict[str, Asking | Repository] = {}
        if len(projects) == 1 and not is_older:
            [project_id] = projects
            checks["asking"] = check_asking(client, project_id, agent_name, is_newer=is_newer)
            chosen = client.project(project_id)
            checks["repository"] = check_repository(chosen, agent_name, is_newer=is_newer, may_boot=boot)

    if json:
        about = {"version": __version__, "base_url": client.base_url, "projects": projects}
        generation = {"older": is_older, "newer": is_newer}
        write_json(about | generation | {name: asdict(check) for name, check in checks.items()} | found)
    else:
        write(f"\nService: {NEWER if is_newer else BEFORE_THE_INBOX if is_older else BEFORE_NEWER}.\n")
        write("".join(f"{name.capitalize()}: {check.explanation}.\n" for name, check in checks.items()))
        if len(projects) > 1:
            write("To check a project's agent and workspace, pass --project.\n")
        _write_operations(found)
    if is_older:
        raise CommandError(OLDER, Exit.INCOMPATIBLE)
    if found["missing"]:
        fix = "calls to them may fail: correct their routes in openapi.yaml and run `make generate`"
        raise CommandError(f"the deployment lacks {len(found['missing'])} of our operations; {fix}", Exit.INCOMPATIBLE)


def _sort_operations(offered: set[tuple[str, str]], not_expected: set[str]) -> dict[str, dict[str, str]]:
    """Sort our operations by what the deployment says of them, and leave out those of the other generation."""
    found: dict[str, dict[str, str]] = {"present": {}, "missing": {}, "unchecked": {}}
    for name, (method, path) in sorted(api.ROUTES.items()):
        if (method, _shape(path)) in offered:
            found["present"][name] = f"{method} {path}"
        elif name not in not_expected:
            found["unchecked" if path.startswith(PROXIED) else "missing"][name] = f"{method} {path}"
    return found


def _write_operations(found: dict[str, dict[str, str]]) -> None:
    write(f"\nIts openapi.json lists {len(found['present'])} of our {sum(map(len, found.values()))} operations.\n")
    write("That vouches for their methods and paths, and not for their bodies.\n")
    for verdict, heading in (
        ("unchecked", "Not checked, as a sandbox serves them (`beeuni run` tries the main ones)"),
        ("missing", "Missing"),
    ):
        if found[verdict]:
            write(f"\n{heading}:\n")
            write_table(["", ""], found[verdict].items())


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
