"""`beeuni mcp`."""

import signal
import threading
from concurrent.futures import Future

from .._allow import Allowed
from .._exits import require_extra
from .._options import AgentName, MaxCost, Model, ProjectId
from .._serve import Local


def mcp(
    *,
    project: ProjectId = None,
    model: Model = None,
    agent_name: AgentName = None,
    allowed: Allowed = Allowed(),
    max_cost: MaxCost = None,
    local: Local = Local(),
) -> None:
    """Serve MCP on stdin and stdout, so that another agent can delegate work."""
    require_extra("mcp", "mcp")
    local.check()
    allowed.check()
    from .delegate import Delegate
    from .stopper import Stopper
    from .tools import make_server

    with local.connect(project, for_policy=allowed.is_policy) as (client, project):
        stopper = Stopper(project, is_needed=not local.local)
        delegate = Delegate(client, project, allowed, stopper, model=model, agent=agent_name, max_cost=max_cost)
        server, ended = make_server(delegate), Future[None]()

        def serve() -> None:
            try:
                ended.set_result(server.run())
            except BaseException as error:
                ended.set_exception(error)

        # Its read of stdin cannot be cancelled, so the main thread stays free for signals.
        threading.Thread(target=serve, daemon=True).start()
        try:
            ended.result()
        finally:
            # A client sends SIGTERM soon after it closes stdin, which must not cut the stopping short.
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            delegate.close()
            client.close()  # or a wait for a boot would wake its sandbox again
            stopper.finish()
