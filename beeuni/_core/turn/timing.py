"""Every duration of a turn, in seconds on the client's clock, each with its reason."""

# When to check

AT_ONCE = 0.0
SHORTEST_PAUSE = 0.02
"""Keeps a wait that is nearly over from becoming a busy loop."""
IN_DOUBT = 1.0
"""Between checks while a change is expected that no event will announce."""
POLL_INTERVAL = 4.0
"""Between checks while events cannot be relied on."""
EVENTS_INTERVAL = 12.0
"""Between checks while events flow. Such a check is made only in case one was lost."""
SILENT_INTERVAL = 60.0
"""The same, once the turn has been silent for long. Each of these three intervals divides the next."""
QUEUED_INTERVAL = 16.0
"""Between checks of a prompt that waits behind a turn. Events show that turn's end, but not a deletion of the row."""
FIRST_POLL = 0.25
"""With no stream, a turn that has just changed is read again this soon, as short turns are common."""

# How long the server may lag

SETTLE_TIME = 4.0
"""How far the transcript, the inbox, the status, the events and the server's log may be behind each other."""
LONGEST_EVENT_LAG = 2.0
"""How long after the transcript shows a call's end its event may come."""
EVENT_LAG_POLL = 0.1
SAVED_AHEAD = 5.0
"""How long before a turn's end is recorded its last copy may have been saved."""
BILLING_LAG = 5.0
"""How long the server gets to bill a step that has no cost of its own."""
LONGEST_DELIVERY = 15.0
"""How long after it has left the inbox a repair or a late answer may take to show in the transcript."""
REPAIR_POLL = 0.5
LONGEST_STEER_GAP = 1.0
"""How long after a step's tools a prompt that joins the turn is read. A runtime takes longer than this to restart."""
SHORTEST_FINISH_PAUSE = 0.1
"""Between an idle and the turn's end, the runtime asks the server whether the model should go on."""
JUST_NOW = 5.0
"""For how long after its creation, or a turn's end, a session is taken to be as this client left it."""

# Asks

LONGEST_HOLD = 2.0
"""How long a refusal waits for the step's other calls to ask or to end. One of them may be waiting for it."""
HOLD_POLL = 0.5
ASK_TIME_ERROR = 5.0
"""How far the server's time of an ask may lie outside the sandbox's times of its call."""
PARKED_LIFETIME = 24 * 3600.0
"""For how long a newer server keeps an ask that nobody has answered."""
LONGEST_CALL = 150.0
"""OpenCode's tools time out within two minutes, unless a command is given longer."""
LONGEST_QUICK_CALL = 45.0
"""The same for a search or a fetch, which time out after 30 s."""

# Failures of the model's provider

LONGEST_PROVIDER_WAIT = 600.0
"""A caller is told of a longer wait for the provider, and does not sit it out."""
RESUME_DELAYS = (5.0, 15.0, 45.0)
"""The server's waits before its first, second and third resume within `RESUME_WINDOW`. There is no fourth."""
RESUME_WINDOW = 900.0
RESUME_DELAY_AFTER_ABORT = 0.5
LONGEST_RESUME_LAG = 10.0
"""How late a resume may show, after its delay."""

# Subagents

LATEST_REPORT = 5.0
"""How long after a subagent's end its report may come."""
REPORT_POLL = 0.25
"""A report is listed in the inbox for only 1.5 s."""

# The caller's own waits

CONNECT_TIME = 2.0
"""A turn can do without the stream, so it waits no longer than this for it."""
LAST_READ = 1.0
"""The transcript is read this long before the timeout, so that the error has the messages so far."""
ABORT_PATIENCE = 30.0
"""For how long an abort rides out failures."""
SHORTEST_ABORT_PAUSE = 0.05
"""Between two tries to abort a turn that cannot be aborted yet, such as one that is being delivered."""
