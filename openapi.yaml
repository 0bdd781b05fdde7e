openapi: 3.1.0
info:
  title: Beeuni
  version: "1"
  description: |
    The session API of Beeuni, kept by hand. Nothing here was checked against a hosted deployment.

    `x-source: documented` marks a route that the product docs give. `x-source: inferred` marks one taken
    from the public source of Kortix (kortix-ai/suna), whose session API matches those docs. Under either
    mark, shapes that the docs omit are inferred.

    docs/regenerating.md says what the generator makes of each construct. This file keeps to these rules:
    - A reply is an open schema and requires only what is certain. An absent field reads as `None`.
    - A request is closed (`additionalProperties: false`) and has no defaults. `None` is left out, unless
      the field is nullable: then `None` is sent as null and `UNSET` is left out.
    - An object with no named fields is a plain dict.
    - Each member of a union has one `const` tag, but for the last, `Unknown…`, which takes any other.
    - `x-snippet` names a file in `generator/templates/snippets` with hand-written members of a model.
    - `x-when-absent` gives the JSON that an absent field reads as, in place of `None`.
    - `format: password` keeps a field out of reprs. Ids have no format, so they stay strings.
servers:
  - url: "{origin}/v1"
    variables:
      origin: {default: "http://127.0.0.1:8008", description: Your deployment. There is no public host.}

paths:
  # Projects

  /projects:
    get:
      operationId: list_projects
      tags: [projects]
      x-source: inferred
      summary: List projects.
      description: The active projects of one account, last updated first, with no paging.
      security: &bearer [{bearer: []}]
      parameters:
        - {name: account_id, in: query, schema: {type: string}, description: The account. Default is the caller's.}
      responses:
        "200":
          description: The projects.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ProjectInfo"}}}}
        default: &error {$ref: "#/components/responses/Error"}

  /projects/{project_id}:
    parameters:
      - &project_id {$ref: "#/components/parameters/project_id"}
    get:
      operationId: get_project
      tags: [projects]
      x-source: inferred
      summary: Read a project.
      description: Answers 404 for a project that the caller may not see.
      security: *bearer
      responses:
        "200":
          description: The project.
          content: {application/json: {schema: {$ref: "#/components/schemas/ProjectInfo"}}}
        default: *error

  /projects/{project_id}/agents/{agent_name}/config:
    parameters:
      - *project_id
      - {name: agent_name, in: path, required: true, schema: {type: string}, description: The agent.}
    get:
      operationId: get_agent_config
      tags: [projects]
      x-source: inferred
      summary: Read an agent's settings on the base branch.
      description: Needs no sandbox. Answers 404 for an agent that is not declared, and 409 `manifest_invalid`.
      security: *bearer
      responses:
        "200":
          description: The settings.
          content: {application/json: {schema: {$ref: "#/components/schemas/AgentConfig"}}}
        default: *error

  # Sessions

  /projects/{project_id}/sessions:
    parameters: [*project_id]
    get:
      operationId: list_sessions
      tags: [sessions]
      x-source: inferred
      summary: List a page of sessions.
      description: Most recently active first.
      security: *bearer
      parameters:
        - {name: limit, in: query, schema: {type: integer}, description: "Page size: 50 by default, at most 200."}
        - {name: cursor, in: query, schema: {type: string}, description: The `X-Next-Cursor` of the page before.}
        - {name: label, in: query, schema: {type: array, items: {type: string}}, description: Labels that a session must all have. They match exactly.}
        - {name: q, in: query, schema: {type: string}, description: "Text to search for, of up to 200 characters."}
        - {name: started_by, in: query, schema: {type: string, enum: [me, others, automated]}, description: Who started it.}
        - {name: parent, in: query, schema: {type: string}, description: "`root`, or the id of the session that spawned it."}
        - {name: scope, in: query, schema: {type: string, enum: [visible, project]}, description: "`project`, for managers, adds deleted and unused warm sessions."}
      responses:
        "200":
          description: The page.
          headers: {X-Next-Cursor: {schema: {type: string}, description: The next page's `cursor`. Absent on the last page.}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/SessionInfo"}}}}
        default: *error
    post:
      operationId: create_session
      tags: [sessions]
      x-source: inferred
      summary: Create a session.
      description: Provisioning, which is billed, begins at once. A taken `session_id` is 409 `session_already_exists`.
      security: *bearer
      parameters:
        - name: Idempotency-Key
          in: header
          schema: {type: string, pattern: "^[A-Za-z0-9_.:+/=-]{1,255}$"}
          description: Makes a repeat safe. All accounts share one namespace, so use a random value.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SessionCreate"}}}
      responses:
        "201": &session_info
          description: The session.
          content: {application/json: {schema: {$ref: "#/components/schemas/SessionInfo"}}}
        "202":
          description: An earlier request with this key is still at work. Repeat the request.
          content: {application/json: {schema: {$ref: "#/components/schemas/SessionQueued"}}}
        default: *error

  /projects/{project_id}/sessions/warm:
    parameters: [*project_id]
    post:
      operationId: ensure_warm_session
      tags: [sessions]
      x-source: inferred
      summary: Create or reuse the caller's unused session.
      description: Needs the flag `warm_sessions`. Any failure to create is 409 `WARM_SESSION_UNAVAILABLE`. The newer service answers 410 `ENDPOINT_RETIRED`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/WarmRequest"}}}
      responses:
        "200":
          description: The session.
          content: {application/json: {schema: {$ref: "#/components/schemas/WarmSession"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}:
    parameters: &session
      - *project_id
      - &session_id {$ref: "#/components/parameters/session_id"}
    get:
      operationId: get_session
      tags: [sessions]
      x-source: documented
      summary: Read a session.
      description: Does not start it. Answers 404 once it is deleted.
      security: *bearer
      responses:
        "200": *session_info
        default: *error
    patch:
      operationId: update_session
      tags: [sessions]
      x-source: documented
      summary: Change a session's name, labels or metadata.
      description: A metadata key that the server owns is 400.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SessionUpdate"}}}
      responses:
        "200": *session_info
        default: *error
    delete:
      operationId: delete_session
      tags: [sessions]
      x-source: documented
      summary: Delete a session and its runtime.
      description: This cannot be undone. Only the owner or a project manager may do it.
      security: *bearer
      responses:
        "200": &ok
          description: Done.
          content: {application/json: {schema: {$ref: "#/components/schemas/Ok"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/start:
    parameters: *session
    post:
      operationId: start_session
      tags: [sessions]
      x-source: documented
      summary: Provision or resume the sandbox, and report how far it is.
      description: Safe to repeat. Answers 200 at every stage, `failed` included.
      security: *bearer
      parameters:
        - name: wait_ms
          in: query
          schema: {type: integer, minimum: 0}
          description: Hold the request this long, at most 30 s, for the stage to become ready, failed or stopped.
      requestBody: &no_fields
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/JsonObject"}}}
      responses:
        "200":
          description: What this call did and saw.
          content: {application/json: {schema: {$ref: "#/components/schemas/StartResult"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/stop:
    parameters: *session
    post:
      operationId: stop_session
      tags: [sessions]
      x-source: documented
      summary: Stop the sandbox and keep the session.
      description: Answers 409 with the sandbox's `status` unless it is active, and 404 if there is none yet.
      security: *bearer
      requestBody: *no_fields
      responses:
        "200":
          description: The sandbox is off, or on its way there. Newer servers first hold the inbox and abort the turn.
          content: {application/json: {schema: {$ref: "#/components/schemas/StopResult"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/restart:
    parameters: *session
    post:
      operationId: restart_session
      tags: [sessions]
      x-source: documented
      summary: Reboot the same sandbox.
      description: Answers before the boot ends, and clears a cooldown.
      security: *bearer
      requestBody: *no_fields
      responses:
        "202":
          description: The reboot has begun.
          content: {application/json: {schema: {$ref: "#/components/schemas/RestartResult"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/commit-push:
    parameters: *session
    post:
      operationId: commit_session
      tags: [sessions]
      x-source: inferred
      summary: Commit everything in the workspace, and push the branch.
      description: "Does not wake the sandbox: 409 unless it runs."
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CommitRequest"}}}
      responses:
        "200":
          description: What was done.
          content: {application/json: {schema: {$ref: "#/components/schemas/CommitResult"}}}
        default: *error

  # The prompt inbox

  /projects/{project_id}/sessions/{session_id}/prompts:
    parameters: *session
    post:
      operationId: create_prompt
      tags: [prompts]
      x-source: documented
      summary: Store a prompt in the session's inbox.
      description: >-
        A repeat of `client_message_id` returns the existing row, with its latest message id, and ignores the
        new content. Deleting a row frees its key. A new prompt, or a repeat of a held one, lifts a hold.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/PromptCreate"}}}
      responses:
        "202":
          description: Stored, not yet delivered.
          content: {application/json: {schema: {$ref: "#/components/schemas/PromptAccepted"}}}
        "200":
          description: Stored earlier.
          content: {application/json: {schema: {$ref: "#/components/schemas/PromptAccepted"}}}
        default: *error
    get:
      operationId: list_prompts
      tags: [prompts]
      x-source: inferred
      summary: List undelivered prompts.
      description: In queue order, at most 200, with no paging. A delivered row leaves the list.
      security: *bearer
      responses:
        "200": &inbox
          description: The inbox.
          content: {application/json: {schema: {$ref: "#/components/schemas/Inbox"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/prompts/hold:
    parameters: *session
    post:
      operationId: hold_prompts
      tags: [prompts]
      x-source: inferred
      summary: Hold or release the queue.
      description: A hold also stops the running turn. A new prompt, a retry or 24 hours releases it.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Hold"}}}
      responses:
        "200": *inbox
        default: *error

  /projects/{project_id}/sessions/{session_id}/prompts/{prompt_id}:
    parameters: &prompt
      - *project_id
      - *session_id
      - {name: prompt_id, in: path, required: true, schema: {type: string}, description: The inbox row.}
    patch:
      operationId: edit_prompt
      tags: [prompts]
      x-source: inferred
      summary: Change the text of a waiting prompt.
      description: Answers 409 once it is with the agent.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/PromptEdit"}}}
      responses:
        "200":
          description: The row.
          content: {application/json: {schema: {$ref: "#/components/schemas/QueuedPrompt"}}}
        default: *error
    delete:
      operationId: delete_prompt
      tags: [prompts]
      x-source: inferred
      summary: Withdraw a prompt.
      description: Takes the row's id or its message id. Answers 409 once the agent is at work on it.
      security: *bearer
      responses:
        "200":
          description: What was removed.
          content: {application/json: {schema: {$ref: "#/components/schemas/PromptRemoval"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/prompts/{prompt_id}/retry:
    parameters: *prompt
    post:
      operationId: retry_prompt
      tags: [prompts]
      x-source: inferred
      summary: Retry a failed prompt, or move a waiting one to the front.
      description: Lifts a hold. Answers 404 once it is with the agent.
      security: *bearer
      requestBody: *no_fields
      responses:
        "200":
          description: The row.
          content: {application/json: {schema: {$ref: "#/components/schemas/QueuedPrompt"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/turn:
    parameters: *session
    get:
      operationId: get_turns
      tags: [prompts]
      x-source: inferred
      summary: Read what the server knows of running and ended turns.
      description: An empty `turns` does not prove that a turn completed.
      security: *bearer
      responses:
        "200":
          description: The turns.
          content: {application/json: {schema: {$ref: "#/components/schemas/TurnLog"}}}
        default: *error

  # Asks that the newer service keeps outside the sandbox. The older one lacks these routes.

  /projects/{project_id}/asks:
    parameters: [*project_id]
    get:
      operationId: list_asks
      tags: [asks]
      x-source: inferred
      summary: List unanswered asks, both live and parked.
      description: >-
        Newest first. An ask stays for 24 hours, even after an abort. For a session that a key created, only a project
        manager's personal key or login sees any: other callers get an empty list.
      security: *bearer
      parameters:
        - {name: surface_session_id, in: query, schema: {type: string}, description: Only the asks of this top-level session and its descendants.}
        - {name: limit, in: query, schema: {type: integer}, description: "How many: 200 by default, at most 500."}
      responses:
        "200":
          description: The asks.
          content: {application/json: {schema: {$ref: "#/components/schemas/StoredAskList"}}}
        default: *error

  /projects/{project_id}/asks/{ask_id}/answer:
    parameters:
      - *project_id
      - {name: ask_id, in: path, required: true, schema: {type: string}, description: "The stored ask's `id`, not its `request_id`."}
    post:
      operationId: answer_ask
      tags: [asks]
      x-source: inferred
      summary: Answer a live or a parked ask.
      description: >-
        A live call takes the answer at once. For a parked one, any answer but a dismissal starts a turn, whose prompt
        has `synthetic` text and no inbox row. Answers 403 to a caller who may not list the ask, and 409
        `ALREADY_DECIDED` or `ALREADY_ANSWERED` once it is settled.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AskAnswer"}}}
      responses:
        "200":
          description: What became of the answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/AskDelivery"}}}
        default: *error

  # The runtime, behind the sandbox proxy. A stale sandbox id is 404 "sandbox not found"; a sandbox that is
  # not up is 503 `sandbox_not_ready` or `runtime_not_ready`. The proxy allows 600 requests a minute.

  /p/{sandbox_id}/8000/beeuni/health:
    parameters: &sandbox
      - &sandbox_id {$ref: "#/components/parameters/sandbox_id"}
    get:
      operationId: get_health
      tags: [runtime]
      x-source: inferred
      summary: Read the runtime's health.
      description: Answers 200 whenever the sandbox's daemon lives, ready or not.
      security: *bearer
      responses:
        "200":
          description: The health report.
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: *error

  /p/{sandbox_id}/8000/global/event:
    parameters: *sandbox
    get:
      operationId: stream_events
      tags: [runtime]
      x-source: inferred
      summary: Stream the events of the whole sandbox.
      description: >-
        The data of each frame is an `EventEnvelope` or a bare event. `server.connected` comes first.
        Nothing is replayed after a drop.
      security: *bearer
      parameters:
        - {name: Last-Event-ID, in: header, schema: {type: string}, description: The last frame id seen. Known runtimes ignore it.}
      responses:
        "200":
          description: An endless stream.
          content: {text/event-stream: {schema: {type: string}, x-frame: {$ref: "#/components/schemas/EventEnvelope"}}}
        default: *error

  /p/{sandbox_id}/8000/beeuni/runtime/messages/{conversation_id}:
    parameters: &conversation
      - *sandbox_id
      - {name: conversation_id, in: path, required: true, schema: {type: string}, description: The root conversation or a subagent's.}
    get:
      operationId: list_messages
      tags: [runtime]
      x-source: inferred
      summary: Read a page of the transcript.
      description: The newest messages, oldest first. Tool output is cut at 65,536 characters.
      security: *bearer
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1}, description: "Page size: 20 by default, at most 200."}
        - {name: before, in: query, schema: {type: string}, description: Only messages before the one with this id.}
      responses:
        "200":
          description: The page.
          content: {application/json: {schema: {$ref: "#/components/schemas/MessagePage"}}}
        default: *error

  /p/{sandbox_id}/8000/beeuni/runtime/state:
    parameters: *sandbox
    get:
      operationId: get_snapshot
      tags: [runtime]
      x-source: inferred
      summary: Read the statuses and the open asks in one request.
      description: >-
        The sandbox keeps this from its own subscription to the runtime's events, and builds it anew every 15 minutes.
        An older sandbox answers 404, or with a web page.
      security: *bearer
      responses:
        "200":
          description: The snapshot.
          content: {application/json: {schema: {$ref: "#/components/schemas/Snapshot"}}}
        default: *error

  /p/{sandbox_id}/8000/session/status:
    parameters: *sandbox
    get:
      operationId: get_statuses
      tags: [runtime]
      x-source: inferred
      summary: Read which conversations are at work.
      description: A conversation that is missing is idle.
      security: *bearer
      responses:
        "200":
          description: Statuses by conversation id.
          content: {application/json: {schema: {$ref: "#/components/schemas/StatusMap"}}}
        default: *error

  /p/{sandbox_id}/8000/session/{conversation_id}/abort:
    parameters: *conversation
    post:
      operationId: abort_conversation
      tags: [runtime]
      x-source: inferred
      summary: Abort whatever the conversation is running.
      description: The inbox is not held, so the next prompt in it starts.
      security: *bearer
      responses:
        "200": &accepted
          description: Always true.
          content: {application/json: {schema: {type: boolean}}}
        default: *error

  /p/{sandbox_id}/8000/session/{conversation_id}/message:
    parameters: *conversation
    get:
      operationId: list_history
      tags: [runtime]
      x-source: inferred
      summary: Read a page of the transcript, uncut.
      description: The newest messages, oldest first.
      security: *bearer
      parameters:
        - {name: limit, in: query, schema: {type: integer}, description: Page size.}
        - {name: before, in: query, schema: {type: string}, description: The `X-Next-Cursor` of the newer page. It is no message id.}
      responses:
        "200":
          description: The page.
          headers: {X-Next-Cursor: {schema: {type: string}, description: The older page's `before`. Absent on the oldest.}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Message"}}}}
        default: *error

  /p/{sandbox_id}/8000/session/{conversation_id}/summarize:
    parameters: *conversation
    post:
      operationId: compact_conversation
      tags: [runtime]
      x-source: inferred
      summary: Summarise the conversation so far.
      description: Needs `session.compact`. Answers when it is done, or after 50 s with 504 while the work goes on.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ModelRef"}}}
      responses:
        "200": *accepted
        default: *error

  /p/{sandbox_id}/8000/session/{conversation_id}/revert:
    parameters: *conversation
    post:
      operationId: rewind_conversation
      tags: [runtime]
      x-source: inferred
      summary: Stage a rewind, and roll back the workspace.
      description: Needs `session.rewind`. An unknown message changes nothing. Answers 409 during a turn.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Rewind"}}}
      responses:
        "200":
          description: The conversation.
          content: {application/json: {schema: {$ref: "#/components/schemas/Conversation"}}}
        default: *error

  /p/{sandbox_id}/8000/session/{conversation_id}/unrevert:
    parameters: *conversation
    post:
      operationId: restore_conversation
      tags: [runtime]
      x-source: inferred
      summary: Undo a staged rewind.
      description: Needs `session.rewind`. With none staged it changes nothing.
      security: *bearer
      responses:
        "200":
          description: The conversation.
          content: {application/json: {schema: {$ref: "#/components/schemas/Conversation"}}}
        default: *error

  /p/{sandbox_id}/8000/global/config:
    parameters: *sandbox
    get:
      operationId: get_runtime_config
      tags: [runtime]
      x-source: documented
      summary: Read the runtime's own configuration.
      description: Answers 404 without `session.config`.
      security: *bearer
      responses:
        "200":
          description: The configuration.
          content: {application/json: {schema: {$ref: "#/components/schemas/RuntimeConfig"}}}
        default: *error

  /p/{sandbox_id}/8000/permission:
    parameters: *sandbox
    get:
      operationId: list_permissions
      tags: [runtime]
      x-source: inferred
      summary: List unanswered permission asks.
      description: Subagents' asks are included, and so are asks that an aborted turn left behind.
      security: *bearer
      responses:
        "200":
          description: The asks.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/PermissionAsk"}}}}
        default: *error

  /p/{sandbox_id}/8000/permission/{ask_id}/reply:
    parameters: &ask
      - *sandbox_id
      - {name: ask_id, in: path, required: true, schema: {type: string}, description: The ask.}
    post:
      operationId: answer_permission
      tags: [runtime]
      x-source: inferred
      summary: Answer a permission ask.
      description: Answers 404 if it is already settled.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/PermissionReply"}}}
      responses:
        "200": *accepted
        default: *error

  /p/{sandbox_id}/8000/question:
    parameters: *sandbox
    get:
      operationId: list_questions
      tags: [runtime]
      x-source: inferred
      summary: List unanswered questions.
      description: Subagents' asks are included, and so are asks that an aborted turn left behind.
      security: *bearer
      responses:
        "200":
          description: The asks.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/QuestionAsk"}}}}
        default: *error

  /p/{sandbox_id}/8000/question/{ask_id}/reply:
    parameters: *ask
    post:
      operationId: answer_question
      tags: [runtime]
      x-source: inferred
      summary: Answer the questions of one ask.
      description: Answers 404 if it is already settled.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/QuestionReply"}}}
      responses:
        "200": *accepted
        default: *error

  /p/{sandbox_id}/8000/question/{ask_id}/reject:
    parameters: *ask
    post:
      operationId: dismiss_question
      tags: [runtime]
      x-source: inferred
      summary: Dismiss a question, which ends the turn.
      description: Answers 404 if it is already settled.
      security: *bearer
      responses:
        "200": *accepted
        default: *error

  /p/{sandbox_id}/8000/session/{conversation_id}/todo:
    parameters: *conversation
    get:
      operationId: list_todos
      tags: [runtime]
      x-source: inferred
      summary: Read the agent's to-do list.
      description: Needs the capability `session.todo`.
      security: *bearer
      responses:
        "200":
          description: The list.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Todo"}}}}
        default: *error

  /p/{sandbox_id}/8000/beeuni/env-rpc:
    parameters: *sandbox
    post:
      operationId: exec_command
      tags: [runtime]
      x-source: inferred
      summary: Run a command in the sandbox.
      description: >-
        Runs `bash -lc` with no stdin and no ask. The environment holds the project's secrets. After about 49 s the
        proxy answers 502 while the command runs on. An older proxy sends the request again after 15 s, up to 4 runs
        in all. There is no idempotency key.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ExecRequest"}}}
      responses:
        "200":
          description: How it ended.
          content: {application/json: {schema: {$ref: "#/components/schemas/ExecReply"}}}
        default: *error

  # Uploads for prompts. Their error codes start with `attachment_`.

  /projects/{project_id}/attachments:
    parameters: [*project_id]
    post:
      operationId: create_upload
      tags: [attachments]
      x-source: inferred
      summary: Begin an upload, or sign its URL again.
      description: An upload belongs to one user and project, and expires after 24 hours unused.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/UploadCreate"}}}
      responses:
        "201":
          description: The upload, and where to send its bytes.
          content: {application/json: {schema: {$ref: "#/components/schemas/UploadTicket"}}}
        default: *error

  /projects/{project_id}/attachments/{attachment_id}:
    parameters: &attachment
      - *project_id
      - &attachment_id {name: attachment_id, in: path, required: true, schema: {type: string}, description: The attachment.}
    delete:
      operationId: delete_upload
      tags: [attachments]
      x-source: inferred
      summary: Delete an upload.
      description: Safe to repeat. Answers 409 `attachment_in_use` once a prompt holds it.
      security: *bearer
      responses:
        "204":
          description: It is gone.
        default: *error

  /projects/{project_id}/attachments/{attachment_id}/chunks/{index}:
    parameters:
      - *project_id
      - *attachment_id
      - {name: index, in: path, required: true, schema: {type: integer, minimum: 0}, description: "The chunk, from 0."}
    put:
      operationId: put_upload_chunk
      tags: [attachments]
      x-source: inferred
      summary: Send one chunk of a chunked upload.
      description: Chunks go in order, all full but the last. Repeating a stored one is safe.
      security: *bearer
      requestBody:
        required: true
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        "200":
          description: How much has arrived.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChunkReceipt"}}}
        default: *error

  /projects/{project_id}/attachments/{attachment_id}/complete:
    parameters: *attachment
    post:
      operationId: complete_upload
      tags: [attachments]
      x-source: inferred
      summary: Finish an upload.
      description: The server checks the size and hashes the bytes, within 105 s. Safe to repeat.
      security: *bearer
      requestBody: *no_fields
      responses:
        "200":
          description: The finished upload.
          content: {application/json: {schema: {$ref: "#/components/schemas/Attachment"}}}
        default: *error

  # Files that a session keeps outside its sandbox

  /projects/{project_id}/sessions/{session_id}/attachments:
    parameters: *session
    post:
      operationId: create_session_attachment
      tags: [attachments]
      x-source: inferred
      summary: Store a file of up to 50 MiB with the session.
      description: Needs no sandbox. A repeat with the same id, bytes and type is safe; other content is 409.
      security: *bearer
      requestBody:
        required: true
        content: {multipart/form-data: {schema: {$ref: "#/components/schemas/SessionAttachmentCreate"}}}
      responses:
        "201":
          description: The stored file.
          content: {application/json: {schema: {$ref: "#/components/schemas/SessionAttachment"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/attachments/{attachment_id}:
    parameters: [*project_id, *session_id, *attachment_id]
    get:
      operationId: read_session_attachment
      tags: [attachments]
      x-source: inferred
      summary: Read a stored file.
      description: Needs no sandbox. `Content-Type` is the stored type.
      security: *bearer
      responses:
        "200":
          description: The bytes.
          content: {"*/*": {schema: {type: string, format: binary}}}
        default: *error

  # The sandbox's files. A path outside /workspace, /tmp, /home and /opt is 403.

  /p/{sandbox_id}/8000/file:
    parameters: *sandbox
    get:
      operationId: list_files
      tags: [files]
      x-source: inferred
      summary: List a folder.
      description: Folders first, then by name.
      security: *bearer
      parameters:
        - &file_path {name: path, in: query, required: true, schema: {type: string}, description: "Relative to `/workspace`, or absolute."}
      responses:
        "200":
          description: The entries.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/FileEntry"}}}}
        default: *error
    delete:
      operationId: remove_file
      tags: [files]
      x-source: inferred
      summary: Remove a file, or a folder with all in it.
      description: Answers 404 if it is missing.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FilePath"}}}
      responses:
        "200": *accepted
        default: *error

  /p/{sandbox_id}/8000/file/content:
    parameters: *sandbox
    get:
      operationId: read_file
      tags: [files]
      x-source: inferred
      summary: Read a file as JSON.
      description: Binary content comes as base64.
      security: *bearer
      parameters:
        - *file_path
      responses:
        "200":
          description: The content.
          content: {application/json: {schema: {$ref: "#/components/schemas/FileContent"}}}
        default: *error

  /p/{sandbox_id}/8000/file/raw:
    parameters: *sandbox
    get:
      operationId: read_file_bytes
      tags: [files]
      x-source: inferred
      summary: Read the bytes of a file.
      description: The media type follows the extension.
      security: *bearer
      parameters:
        - *file_path
      responses:
        "200":
          description: The bytes.
          content: {"*/*": {schema: {type: string, format: binary}}}
        default: *error

  /p/{sandbox_id}/8000/file/status:
    parameters: *sandbox
    get:
      operationId: list_file_changes
      tags: [files]
      x-source: inferred
      summary: List uncommitted changes.
      description: Untracked files count as added. Empty outside a git repository.
      security: *bearer
      responses:
        "200":
          description: The changes.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/FileChange"}}}}
        default: *error

  /p/{sandbox_id}/8000/find/file:
    parameters: *sandbox
    get:
      operationId: find_files
      tags: [files]
      x-source: inferred
      summary: Find paths by a fuzzy name.
      description: Ignores case and what git ignores. Substring matches come first.
      security: *bearer
      parameters:
        - {name: query, in: query, required: true, schema: {type: string}, description: Part of the path.}
        - {name: type, in: query, schema: {$ref: "#/components/schemas/FileKind"}, description: Default is both kinds.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000}, description: 100 by default.}
      responses:
        "200":
          description: Paths relative to the workspace.
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: *error

  /p/{sandbox_id}/8000/find:
    parameters: *sandbox
    get:
      operationId: find_text
      tags: [files]
      x-source: inferred
      summary: Search the files for a regular expression.
      description: At most 500 matches, and 50 in one file.
      security: *bearer
      parameters:
        - {name: pattern, in: query, required: true, schema: {type: string}, description: The regular expression.}
      responses:
        "200":
          description: The matches.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/TextMatch"}}}}
        default: *error

  /p/{sandbox_id}/8000/file/upload:
    parameters: *sandbox
    post:
      operationId: upload_file
      tags: [files]
      x-source: inferred
      summary: Write a new file.
      description: Never overwrites. A taken name gets a suffix, so use the path that comes back. Parents are created.
      security: *bearer
      requestBody:
        required: true
        content: {multipart/form-data: {schema: {$ref: "#/components/schemas/FileUpload"}}}
      responses:
        "200":
          description: The written file.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/WrittenFile"}}}}
        default: *error

  /p/{sandbox_id}/8000/file/append:
    parameters: *sandbox
    post:
      operationId: append_file
      tags: [files]
      x-source: inferred
      summary: Append a chunk to a file.
      description: Repeating a chunk is safe. A wrong offset is 409.
      security: *bearer
      requestBody:
        required: true
        content: {multipart/form-data: {schema: {$ref: "#/components/schemas/FileAppend"}}}
      responses:
        "200":
          description: The file, with its size so far.
          content: {application/json: {schema: {$ref: "#/components/schemas/WrittenFile"}}}
        default: *error

  /p/{sandbox_id}/8000/file/mkdir:
    parameters: *sandbox
    post:
      operationId: make_folder
      tags: [files]
      x-source: inferred
      summary: Create a folder and its parents.
      description: Safe to repeat.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FilePath"}}}
      responses:
        "200": *accepted
        default: *error

  /p/{sandbox_id}/8000/file/rename:
    parameters: *sandbox
    post:
      operationId: rename_file
      tags: [files]
      x-source: inferred
      summary: Move a file or folder.
      description: Replaces a file unless `overwrite` is false, which gives 409 `EEXIST`. A folder in the way is 409 `EISDIR`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/FileRename"}}}
      responses:
        "200": *accepted
        default: *error

  # Records. None of these starts the sandbox.

  /projects/{project_id}/sessions/{session_id}/transcript:
    parameters: *session
    get:
      operationId: get_transcript
      tags: [records]
      x-source: inferred
      summary: Read the compact or the saved transcript.
      description: The reply is a `SavedTranscript` with `shape=sync`, and otherwise a `Transcript`. The newer service lacks this route.
      security: *bearer
      parameters:
        - {name: shape, in: query, schema: {type: string, enum: [sync]}, description: "Ask for the saved messages, whole."}
        - {name: limit, in: query, schema: {type: integer}, description: "How many: 40 by default, at most 500."}
        - {name: chars, in: query, schema: {type: integer}, description: "Compact only: where text is cut, from 80 to 5,000. 700 by default."}
        - {name: detail, in: query, schema: {type: string, enum: [compact, full]}, description: "Compact only: `full` keeps line breaks, and the input and output of tools."}
        - {name: before, in: query, schema: {type: string}, description: "Saved only: the `next_cursor` of the newer window."}
        - {name: child, in: query, schema: {type: string}, description: "Saved only: a subagent's conversation."}
      responses:
        "200":
          description: The newest messages, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/JsonObject"}
              x-shapes:
                compact: {$ref: "#/components/schemas/Transcript"}
                sync: {$ref: "#/components/schemas/SavedTranscript"}
        default: *error

  /projects/{project_id}/sessions/{session_id}/log:
    parameters: *session
    get:
      operationId: get_log
      tags: [records]
      x-source: inferred
      summary: Read a page of the session's stored log.
      description: >-
        Only on the newer service. At most 2 MiB a page, and 300 requests a minute. Answers 404 `session_log_missing`
        until something is stored. No field says that a turn is over.
      security: *bearer
      parameters:
        - {name: thread, in: query, schema: {type: string}, description: A conversation. Default is the root.}
        - {name: before_seq, in: query, schema: {type: integer}, description: Only messages with a lower `seq`.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500}, description: "How many: 40 by default."}
        - {name: live, in: query, schema: {type: string, enum: ["1"]}, description: "Try a running sandbox first, for 2 s. Not with `before_seq`."}
      responses:
        "200":
          description: The newest messages, oldest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/LogPage"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/usage:
    parameters: *session
    get:
      operationId: get_usage
      tags: [records]
      x-source: inferred
      summary: Read what a session and its descendants have used.
      description: Only on the newer service. It has no figures for single turns.
      security: *bearer
      responses:
        "200":
          description: The usage.
          content: {application/json: {schema: {$ref: "#/components/schemas/SessionUsage"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/voice-transcript:
    parameters: *session
    get:
      operationId: get_voice_transcript
      tags: [records]
      x-source: inferred
      summary: Read what was said in the session's voice call.
      description: With no call the list is empty.
      security: *bearer
      parameters:
        - {name: cursor, in: query, schema: {type: integer}, description: Only turns after this cursor.}
        - {name: limit, in: query, schema: {type: integer}, description: "How many: 200 by default, at most 500."}
      responses:
        "200":
          description: The turns.
          content: {application/json: {schema: {$ref: "#/components/schemas/VoiceTranscript"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/audit:
    parameters: *session
    get:
      operationId: get_audit
      tags: [records]
      x-source: inferred
      summary: Read the log of the agent's actions.
      description: The cursor pages only `events`.
      security: *bearer
      parameters:
        - {name: limit, in: query, schema: {type: integer}, description: "How many: 200 by default, at most 1,000."}
        - {name: cursor, in: query, schema: {type: string}, description: An earlier `next_cursor`.}
        - {name: include_events, in: query, schema: {type: boolean}, description: True by default.}
      responses:
        "200":
          description: The log.
          content: {application/json: {schema: {$ref: "#/components/schemas/Audit"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/model-usage:
    parameters: *session
    get:
      operationId: get_model_usage
      tags: [records]
      x-source: inferred
      summary: Read which models answered.
      description: A fallback model may have answered in place of the one that the transcript names.
      security: *bearer
      responses:
        "200":
          description: The usage.
          content: {application/json: {schema: {$ref: "#/components/schemas/ModelUsage"}}}
        default: *error

  /usage/session-costs/{session_id}:
    parameters: [*session_id]
    get:
      operationId: get_cost
      tags: [records]
      x-source: documented
      summary: Read what a session has cost.
      description: Only settled amounts count.
      security: *bearer
      parameters:
        - {name: project_id, in: query, schema: {type: string}, description: The session's project.}
        - {name: account_id, in: query, schema: {type: string}, description: The session's account.}
      responses:
        "200":
          description: The cost.
          content: {application/json: {schema: {$ref: "#/components/schemas/SessionCost"}}}
        default: *error

  # Configuration, scope and keys

  /projects/{project_id}/sessions/{session_id}/config:
    parameters: *session
    get:
      operationId: get_config_state
      tags: [config]
      x-source: documented
      summary: Read whether the session runs the latest configuration.
      description: Does not start the sandbox.
      security: *bearer
      responses:
        "200":
          description: The state.
          content: {application/json: {schema: {$ref: "#/components/schemas/ConfigState"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/reload:
    parameters: *session
    post:
      operationId: reload_config
      tags: [config]
      x-source: documented
      summary: Load the base branch's configuration into the runtime.
      description: Answers 409 `SESSION_BUSY` during a turn, unless forced.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ReloadRequest"}}}
      responses:
        "200":
          description: What was done.
          content: {application/json: {schema: {$ref: "#/components/schemas/ReloadResult"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/reload-stream:
    parameters: *session
    post:
      operationId: stream_config_reload
      tags: [config]
      x-source: documented
      summary: Reload the configuration, and report each phase.
      description: Phases come first, and then one `done` or `error`. `SESSION_BUSY` comes inside the stream.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ReloadRequest"}}}
      responses:
        "200":
          description: The stream.
          content: {text/event-stream: {schema: {type: string}, x-frame: {$ref: "#/components/schemas/ReloadEvent"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/model:
    parameters: *session
    put:
      operationId: change_model
      tags: [config]
      x-source: inferred
      summary: Store the session's model.
      description: Restarts a live runtime, which ends its turn. Only the owner or a project manager may do it.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ModelChange"}}}
      responses:
        "200":
          description: What was done.
          content: {application/json: {schema: {$ref: "#/components/schemas/ModelChanged"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/scope:
    parameters: *session
    get:
      operationId: get_scope
      tags: [config]
      x-source: documented
      summary: Read which secrets and connectors the session may use.
      description: Does not start the sandbox.
      security: *bearer
      responses:
        "200":
          description: The scope.
          content: {application/json: {schema: {$ref: "#/components/schemas/Scope"}}}
        default: *error
    put:
      operationId: set_scope
      tags: [config]
      x-source: documented
      summary: Change which secrets and connectors the session may use.
      description: Applies from the next prompt or tool call. A secret that the agent has seen stays with it.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ScopeChange"}}}
      responses:
        "200":
          description: The new scope.
          content: {application/json: {schema: {$ref: "#/components/schemas/Scope"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/provider-secret-pools:
    parameters: *session
    get:
      operationId: list_secret_pools
      tags: [secrets]
      x-source: documented
      summary: List the session's pools of provider keys.
      description: Needs the flag `pooled_provider_secrets`. Empty pools are included.
      security: *bearer
      responses:
        "200":
          description: The pools.
          content: {application/json: {schema: {$ref: "#/components/schemas/SecretPools"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/provider-secret-pools/{provider_id}:
    parameters:
      - *project_id
      - *session_id
      - {name: provider_id, in: path, required: true, schema: {type: string}, description: The model provider.}
    get:
      operationId: get_secret_pool
      tags: [secrets]
      x-source: documented
      summary: Read the keys chosen for one provider.
      description: Needs the flag `pooled_provider_secrets`.
      security: *bearer
      responses:
        "200":
          description: The pool.
          content: {application/json: {schema: {$ref: "#/components/schemas/SecretPool"}}}
        default: *error
    put:
      operationId: set_secret_pool
      tags: [secrets]
      x-source: documented
      summary: Choose the keys for one provider.
      description: Needs the flags `pooled_provider_secrets` and `llm_gateway`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SecretPoolChange"}}}
      responses:
        "200":
          description: The pool.
          content: {application/json: {schema: {$ref: "#/components/schemas/SecretPool"}}}
        default: *error

  /accounts/{account_id}/secret-resources:
    parameters:
      - {name: account_id, in: path, required: true, schema: {type: string}, description: The account.}
    get:
      operationId: list_secrets
      tags: [secrets]
      x-source: inferred
      summary: List an account's secrets.
      description: No reply holds a value.
      security: *bearer
      parameters:
        - {name: project_id, in: query, schema: {type: string}, description: Add the secrets of this project.}
      responses:
        "200":
          description: The secrets.
          content: {application/json: {schema: {$ref: "#/components/schemas/SecretList"}}}
        default: *error
    post:
      operationId: create_secret
      tags: [secrets]
      x-source: inferred
      summary: Store a provider's key.
      description: Needs the flag `pooled_provider_secrets`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SecretCreate"}}}
      responses:
        "201":
          description: The secret, without its value.
          content: {application/json: {schema: {$ref: "#/components/schemas/Secret"}}}
        default: *error

  /accounts/{account_id}/secret-resources/{secret_id}/access:
    parameters:
      - {name: account_id, in: path, required: true, schema: {type: string}, description: The account.}
      - {name: secret_id, in: path, required: true, schema: {type: string}, description: The secret.}
    put:
      operationId: set_secret_access
      tags: [secrets]
      x-source: inferred
      summary: Choose who may use a secret.
      description: Its creator keeps access.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SecretAccess"}}}
      responses:
        "200":
          description: The secret.
          content: {application/json: {schema: {$ref: "#/components/schemas/Secret"}}}
        default: *error

  # People and sharing

  /projects/{project_id}/sessions/{session_id}/sharing:
    parameters: *session
    put:
      operationId: set_sharing
      tags: [people]
      x-source: documented
      summary: Choose who in the project sees the session.
      description: Only its owner may do it.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SharingChange"}}}
      responses:
        "200":
          description: The session's record, or just `ok` if the caller can no longer see it.
          content: {application/json: {schema: {$ref: "#/components/schemas/JsonObject"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/participants:
    parameters: *session
    get:
      operationId: get_participants
      tags: [people]
      x-source: documented
      summary: List who has access now.
      description: The owner first, at most 20.
      security: *bearer
      responses:
        "200":
          description: The people.
          content: {application/json: {schema: {$ref: "#/components/schemas/Participants"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/message-authors:
    parameters: *session
    get:
      operationId: get_message_authors
      tags: [people]
      x-source: inferred
      summary: Read who sent each prompt.
      description: A prompt whose sender is unknown is left out.
      security: *bearer
      responses:
        "200":
          description: The authors.
          content: {application/json: {schema: {$ref: "#/components/schemas/MessageAuthors"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/watch:
    parameters: *session
    get:
      operationId: get_watch
      tags: [people]
      x-source: documented
      summary: Read whether the caller is notified about the session.
      description: Needs the flag `notification_center`.
      security: *bearer
      responses:
        "200":
          description: The setting.
          content: {application/json: {schema: {$ref: "#/components/schemas/Watch"}}}
        default: *error
    put:
      operationId: set_watch
      tags: [people]
      x-source: documented
      summary: Watch or mute the session, for the caller.
      description: Needs the flag `notification_center`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Watch"}}}
      responses:
        "200":
          description: The setting.
          content: {application/json: {schema: {$ref: "#/components/schemas/Watch"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/presence:
    parameters: *session
    put:
      operationId: report_presence
      tags: [people]
      x-source: documented
      summary: Report that a person has the session open, or has left.
      description: "Needs a login token: any API key is 403. An active report lasts 90 s."
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/PresenceReport"}}}
      responses:
        "200":
          description: The report was taken.
          content: {application/json: {schema: {$ref: "#/components/schemas/Presence"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/public-shares:
    parameters: *session
    get:
      operationId: list_shares
      tags: [shares]
      x-source: inferred
      summary: List the session's public links.
      description: Newest first, revoked and expired ones included.
      security: *bearer
      responses:
        "200":
          description: The links.
          content: {application/json: {schema: {$ref: "#/components/schemas/ShareList"}}}
        default: *error
    post:
      operationId: create_share
      tags: [shares]
      x-source: inferred
      summary: Make a public link.
      description: A body with no target publishes port 3000.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ShareCreate"}}}
      responses:
        "201":
          description: The new link.
          content: {application/json: {schema: {$ref: "#/components/schemas/ShareReply"}}}
        "200":
          description: The live link to the transcript, which existed already.
          content: {application/json: {schema: {$ref: "#/components/schemas/ShareReply"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/public-shares/{share_id}:
    parameters:
      - *project_id
      - *session_id
      - {name: share_id, in: path, required: true, schema: {type: string}, description: "The link's id, which is a secret."}
    delete:
      operationId: revoke_share
      tags: [shares]
      x-source: inferred
      summary: Revoke a public link.
      description: It stays in the list, with `revoked_at`.
      security: *bearer
      responses:
        "200":
          description: The link.
          content: {application/json: {schema: {$ref: "#/components/schemas/ShareReply"}}}
        default: *error

  /public/session-shares/{token}/messages:
    parameters:
      - {name: token, in: path, required: true, schema: {type: string}, description: The link's `public_token` or `share_id`.}
    get:
      operationId: get_shared_transcript
      tags: [shares]
      x-source: inferred
      summary: Read a shared transcript, with no credentials.
      description: The last 200 messages, cut at 4,000 characters. Answers 410 once the link is revoked or expired.
      security: []
      responses:
        "200":
          description: The transcript.
          content: {application/json: {schema: {$ref: "#/components/schemas/Transcript"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/previews:
    parameters: *session
    get:
      operationId: list_previews
      tags: [shares]
      x-source: inferred
      summary: List the ports that may serve a preview.
      description: Does not start the sandbox.
      security: *bearer
      responses:
        "200":
          description: The candidates.
          content: {application/json: {schema: {$ref: "#/components/schemas/PreviewList"}}}
        default: *error

  /p/config:
    get:
      operationId: get_proxy_config
      tags: [shares]
      x-source: inferred
      summary: Read how the deployment addresses previews.
      description: The same for every session.
      security: *bearer
      responses:
        "200":
          description: The settings.
          content: {application/json: {schema: {$ref: "#/components/schemas/ProxyConfig"}}}
        default: *error

  # Change requests. None of these needs a sandbox.

  /projects/{project_id}/change-requests:
    parameters: [*project_id]
    get:
      operationId: list_change_requests
      tags: [change_requests]
      x-source: inferred
      summary: List a page of change requests.
      description: Newest first.
      security: *bearer
      parameters:
        - {name: status, in: query, schema: {type: string}, description: "`open`, `merged` or `closed`."}
        - {name: origin_session_id, in: query, schema: {type: string}, description: The session that opened them.}
        - {name: limit, in: query, schema: {type: integer}, description: "Page size: 50 by default, at most 500."}
        - {name: cursor, in: query, schema: {type: string}, description: The `next_cursor` of the page before.}
      responses:
        "200":
          description: The page.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequestPage"}}}
        default: *error
    post:
      operationId: create_change_request
      tags: [change_requests]
      x-source: inferred
      summary: Propose to merge a branch.
      description: A repeat makes a second one. An unknown branch is 400, and one with no new commit is 422 `CR_HEAD_NOT_AHEAD`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequestCreate"}}}
      responses:
        "201":
          description: The change request.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequest"}}}
        default: *error

  /projects/{project_id}/change-requests/{cr_id}:
    parameters: &change_request
      - *project_id
      - {name: cr_id, in: path, required: true, schema: {type: string}, description: The change request.}
    get:
      operationId: get_change_request
      tags: [change_requests]
      x-source: inferred
      summary: Read a change request.
      description: Answers 404 for an unknown one.
      security: *bearer
      responses:
        "200":
          description: The change request.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequestReply"}}}
        default: *error

  /projects/{project_id}/change-requests/{cr_id}/diff:
    parameters: *change_request
    get:
      operationId: get_change_request_diff
      tags: [change_requests]
      x-source: inferred
      summary: Read what a change request would change.
      description: Compares its branch with the merge base.
      security: *bearer
      responses:
        "200":
          description: The changes.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequestDiff"}}}
        default: *error

  /projects/{project_id}/change-requests/{cr_id}/merge:
    parameters: *change_request
    post:
      operationId: merge_change_request
      tags: [change_requests]
      x-source: inferred
      summary: Merge a change request.
      description: Answers 409 unless it is open, and 409 `MERGE_CONFLICT` with the files in `conflicts`.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/MergeRequest"}}}
      responses:
        "200":
          description: The merged change request.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequestReply"}}}
        default: *error

  /projects/{project_id}/change-requests/{cr_id}/close:
    parameters: *change_request
    post:
      operationId: close_change_request
      tags: [change_requests]
      x-source: inferred
      summary: Close a change request without merging it.
      description: A repeat does nothing. Answers 409 if it is merged.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/JsonObject"}}}
      responses:
        "200":
          description: The closed change request.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChangeRequest"}}}
        default: *error

  # Reminders. They need the flag `reminders`.

  /projects/{project_id}/sessions/{session_id}/reminders:
    parameters: *session
    get:
      operationId: list_reminders
      tags: [reminders]
      x-source: inferred
      summary: List the session's reminders.
      description: Oldest first.
      security: *bearer
      responses:
        "200":
          description: The reminders.
          content: {application/json: {schema: {$ref: "#/components/schemas/ReminderList"}}}
        default: *error
    post:
      operationId: create_reminder
      tags: [reminders]
      x-source: inferred
      summary: Schedule a prompt.
      description: A repeat makes a second one. Answers 409 past 20 active in a session.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ReminderCreate"}}}
      responses:
        "201":
          description: The reminder.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reminder"}}}
        default: *error

  /projects/{project_id}/sessions/{session_id}/reminders/{reminder_id}:
    parameters:
      - *project_id
      - *session_id
      - {name: reminder_id, in: path, required: true, schema: {type: string}, description: The reminder.}
    patch:
      operationId: update_reminder
      tags: [reminders]
      x-source: inferred
      summary: Pause or resume a reminder.
      description: Nothing else about it can change.
      security: *bearer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ReminderUpdate"}}}
      responses:
        "200":
          description: The reminder.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reminder"}}}
        default: *error
    delete:
      operationId: delete_reminder
      tags: [reminders]
      x-source: inferred
      summary: Delete a reminder.
      description: Answers 404 if it is gone.
      security: *bearer
      responses:
        "200": *ok
        default: *error

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  parameters:
    project_id: {name: project_id, in: path, required: true, schema: {type: string}, description: The project.}
    session_id: {name: session_id, in: path, required: true, schema: {type: string}, description: The session.}
    sandbox_id: {name: sandbox_id, in: path, required: true, schema: {type: string}, description: The sandbox's `external_id`.}

  responses:
    Error:
      description: A failure. The network's edge may send HTML or plain text instead.
      content: {application/json: {schema: {$ref: "#/components/schemas/ErrorBody"}}}

  schemas:
    # Shared

    JsonObject:
      description: Any JSON object.
      type: object

    Ok:
      description: The reply to a command that returns nothing.
      type: object
      properties:
        ok: {type: boolean, description: Always true.}

    ErrorBody:
      description: The body of a failure. Routes differ in which fields they send.
      type: object
      properties:
        error: {description: "True, prose or a slug."}
        message: {type: string, description: "What went wrong, in prose."}
        code: {type: string, description: A code for programs.}
        error_code: {type: string, description: The documented name of `code`.}
        detail: {description: "Prose, or an object with `message` and `error_code`."}
        reason: {type: [string, "null"], description: A finer cause.}
        status: {description: "The HTTP status, or the status of the sandbox."}
        data: {description: "From the runtime: an object with `message`."}
        retry_after_seconds: {type: number, description: How long a rate limit lasts.}
        issues: {description: "With a 400: a list of the fields at fault, each with `code`, `path` and `message`."}

    # Projects and sessions

    ProjectInfo:
      description: "A project: one repository and its settings."
      type: object
      required: [project_id, name]
      properties:
        project_id: {type: string, description: The project's id.}
        name: {type: string, description: Its display name.}
        account_id: {type: string, description: The account that owns it.}
        repo_url: {type: string, description: Its git repository.}
        default_branch: {type: string, description: The branch that sessions start from.}
        status: {type: string, enum: [active, archived], description: Whether it takes new sessions.}
        metadata: {$ref: "#/components/schemas/JsonObject", description: Free-form data.}
        experimental: {title: FeatureFlags, type: object, additionalProperties: {type: boolean}, description: Feature flags by name.}
        created_at: {type: string, format: date-time, description: When it was created.}
        updated_at: {type: string, format: date-time, description: When it last changed.}

    AgentConfig:
      description: An agent's settings in the project's manifest.
      type: object
      properties:
        agent: {type: string, description: Its name.}
        schema_version: {type: integer, description: The manifest's version.}
        default_agent: {type: [string, "null"], description: The agent of a session that names none.}
        block: {anyOf: [$ref: "#/components/schemas/AgentBlock", type: "null"], description: Null for a built-in agent or a manifest of version 1.}

    AgentBlock:
      description: What a manifest declares for one agent.
      type: object
      properties:
        behavior: {$ref: "#/components/schemas/AgentBehavior", description: Its behaviour.}
        opencode: {$ref: "#/components/schemas/AgentBehavior", description: The older name of `behavior`.}

    AgentBehavior:
      description: How an agent behaves.
      type: object
      properties:
        permission: &permission_rules {description: "`allow`, `ask` or `deny` for every tool, or by tool one of these or a map from pattern to one. No rule means `allow`."}

    SessionStatus:
      description: Where a session is in its life.
      type: string
      enum: [queued, branching, provisioning, running, stopped, failed, completed]

    SandboxStatus:
      description: Where a sandbox is in its life.
      type: string
      enum: [provisioning, active, stopped, error, archived]

    SessionInfo:
      description: "The record of a session: one run of an agent, in its own sandbox and git branch."
      type: object
      required: [session_id, project_id, status, metadata]
      properties:
        session_id: {type: string, description: "The session's id, a UUID."}
        project_id: {type: string, description: Its project.}
        status: {$ref: "#/components/schemas/SessionStatus"}
        metadata: {$ref: "#/components/schemas/JsonObject", description: Your keys and the server's. `model` or `opencode_model` is the stored model.}
        account_id: {type: string, description: The account that pays for it.}
        name: {type: [string, "null"], description: "The custom name, or else a generated title."}
        custom_name: {type: [string, "null"], description: The name that a person gave it.}
        labels: {type: array, items: {type: string}, description: Its labels.}
        branch_name: {type: string, description: Its git branch.}
        base_ref: {type: string, description: The ref that the branch started from.}
        agent_name: {type: [string, "null"], description: The stored agent.}
        error: {type: [string, "null"], description: Why it failed.}
        sandbox_id: {type: [string, "null"], description: Equals the session's id once there is a sandbox.}
        sandbox_url: {type: [string, "null"], description: The provider's address for the sandbox.}
        sandbox_provider: {type: [string, "null"], description: Who hosts the sandbox.}
        runtime_session_id: {type: [string, "null"], description: The root conversation.}
        opencode_session_id: {type: [string, "null"], description: The deprecated name of `runtime_session_id`.}
        runtime_status: {anyOf: [$ref: "#/components/schemas/SandboxStatus", type: "null"], description: The sandbox's status.}
        created_by: {type: [string, "null"], description: The user who created it.}
        owner_email: {type: [string, "null"], description: The owner's email address.}
        owner_name: {type: [string, "null"], description: The owner's name.}
        parent_session_id: {type: [string, "null"], description: The session that spawned it.}
        search_match: {type: string, enum: [self, child], description: "In a search of roots: whether it or one of its children matched."}
        working:
          title: SessionWork
          description: Whether a turn runs or a prompt waits for one. Older servers do not say.
          type: object
          required: [state]
          properties:
            state: {type: string, enum: [working, idle], description: Which of the two.}
            since: {type: [string, "null"], format: date-time, description: When that began.}
            turn_token: {type: [string, "null"], description: The running turn.}
            pending_delivery: {type: boolean, description: Whether a prompt waits in the inbox.}
        origin: {type: string, enum: [user, trigger, schedule, backend, system], description: What created it. API keys give `backend`.}
        visibility: {type: string, enum: [private, project, restricted], description: Who in the project sees it.}
        sharing: {anyOf: [$ref: "#/components/schemas/Sharing", type: "null"], description: With whom it is shared.}
        secrets_allowlist: {type: [array, "null"], items: {type: string}, description: The secrets that it may use. Null means the agent's grant.}
        is_owner: {type: boolean, description: Whether the caller owns it.}
        can_manage_sharing: {type: boolean, description: Whether the caller may share it.}
        can_manage_lifecycle: {type: boolean, description: "Whether the caller may stop, restart and delete it."}
        deleted_at: {type: [string, "null"], format: date-time, description: When it was deleted.}
        created_at: {type: string, format: date-time, description: When it was created.}
        updated_at: {type: string, format: date-time, description: When it last changed.}
        attention: {type: [string, "null"], description: "`question` or `approval` while an ask is unanswered, even one that the caller may not list. Older servers do not say."}

    SessionCreate:
      description: A new session. Whatever is left out takes the project's default.
      type: object
      additionalProperties: false
      properties:
        session_id: {type: string, description: A UUID v4 of the client's choice.}
        name: {type: string, description: A display name.}
        labels: {type: array, items: {type: string}, description: "At most 20, of 1 to 64 characters each."}
        metadata: {$ref: "#/components/schemas/JsonObject", description: "At most 16,384 characters as JSON."}
        agent_name: {type: string, description: The agent to run.}
        model: {type: string, description: "The model, as `provider/model`."}
        base_ref: {type: string, description: The ref to branch from.}
        fork_from_session_id: {type: string, description: "A session whose saved conversation it starts with, without its files. Sets `metadata.forkedFromSessionId`."}
        sandbox_slug: {type: string, description: The sandbox template.}
        provider: {type: string, description: The sandbox provider.}
        initial_prompt: {type: string, description: Text to run at boot. It makes no inbox row.}
        runtime_context: {$ref: "#/components/schemas/JsonObject", description: "Up to 64 plain values for the runtime, 16 KiB in all. No credentials."}
        secrets: {type: array, items: {type: string}, description: The project secrets that it may use.}
        connector_bindings: {$ref: "#/components/schemas/ConnectorBindings", description: The connections that it may use.}
        inherit_unbound: {type: boolean, description: Whether other aliases take the project's defaults. True by default.}
        provider_secret_pools: {$ref: "#/components/schemas/SecretIdsByProvider", description: The keys for each model provider.}
        pending_prompt:
          title: PendingPrompt
          description: A first prompt with parts. It becomes the inbox row with the key `pending:<session_id>`.
          type: object
          additionalProperties: false
          required: [text]
          properties:
            text: {type: string, description: The text. It may be blank only if there are `attachment_names`.}
            parts: {type: array, items: {$ref: "#/components/schemas/PromptInput"}, description: Sent in place of `text`.}
            attachment_names: {type: array, items: {type: string}, description: The names of its files.}
            variant: {type: string, description: "A preset of the model, such as a reasoning effort."}

    SessionUpdate:
      description: Changes to a session. Whatever is left out stays.
      type: object
      additionalProperties: false
      properties:
        name: {type: [string, "null"], description: A display name. Null clears it.}
        labels: {type: array, items: {type: string}, description: Replaces the whole list.}
        metadata: {$ref: "#/components/schemas/JsonObject", description: Merged by top-level key. A null removes its key.}

    WarmRequest:
      description: A request for a warm session.
      type: object
      additionalProperties: false
      properties:
        exclude_session_id: {type: string, description: A session that is not to be reused.}

    WarmSession:
      description: A session that has booted and has had no prompt.
      type: object
      required: [session]
      properties:
        session: {$ref: "#/components/schemas/SessionInfo", description: Its record. `metadata.warm` hides it from lists until its first prompt.}
        reused: {type: boolean, description: Whether it existed already.}

    StopResult:
      description: A stop that has ended or begun.
      type: object
      properties:
        ok: {type: boolean, description: Always true.}
        session_id: {type: string, description: The session.}
        status: {type: string, description: "`stopped`, or `stopping` until the session's `runtime_status` changes."}

    RestartResult:
      description: A reboot that has begun.
      type: object
      properties:
        ok: {type: boolean, description: Always true.}
        session_id: {type: string, description: The session.}
        status: {type: string, description: "`provisioning`."}
        reason: {type: string, description: A finer cause.}

    CommitRequest:
      description: A commit to make.
      type: object
      additionalProperties: false
      properties:
        message: {type: string, description: Its message. Default is the server's.}

    CommitResult:
      description: What a commit did.
      type: object
      required: [committed, pushed]
      properties:
        committed: {type: boolean, description: Whether a commit was made.}
        pushed: {type: boolean, description: Whether the branch was pushed.}
        nothing_to_do: {type: boolean, description: Whether all was pushed already.}
        branch: {type: [string, "null"], description: The branch.}
        head_sha: {type: [string, "null"], description: Its newest commit.}

    SessionQueued:
      description: A creation that has not finished.
      type: object
      properties:
        status: {type: string, description: "`pending` or `queued`."}
        command_id: {type: string, description: The server's id for the work.}
        session_id: {type: [string, "null"], description: The session to be.}
        reason: {type: [string, "null"], description: Why it waits.}

    StartResult:
      description: What one start call did and saw.
      type: object
      required: [stage, retriable]
      properties:
        stage: {type: string, enum: [provisioning, starting, ready, stopped, failed], description: How far the sandbox is.}
        retriable: {type: boolean, description: Whether polling again can help.}
        reason: {type: [string, "null"], description: "A finer cause, such as `runtime_wake_cooldown`."}
        agent_name: {type: [string, "null"], description: The session's agent.}
        sandbox: {anyOf: [$ref: "#/components/schemas/Sandbox", type: "null"], description: "The sandbox, once there is one."}
        runtime_session_id: {type: [string, "null"], description: The root conversation.}
        opencode_session_id: {type: [string, "null"], description: The deprecated name of `runtime_session_id`.}
        runtime_url: {type: [string, "null"], description: "The runtime's path, relative to the base URL."}
        capabilities: {type: array, items: {type: string}, description: What the runtime supports. Sent with `ready`.}
        observed_at: {type: string, format: date-time, description: The server's clock for this answer.}
        action:
          type: string
          enum: [inspected, checked_provider, resumed, provisioned, restored, reconciled, awaited_wake, cooling_down]
          description: What the server did.
        boot:
          title: Boot
          description: The progress of the boot.
          type: object
          properties:
            phase: {type: string, enum: [provisioning, resuming, booting, ready, parked, failed], description: The phase.}
            since: {type: [string, "null"], format: date-time, description: When the phase began.}
            actively_starting: {type: boolean, description: "Whether the provider is at work, as against a cooldown."}
        observation:
          title: Observation
          description: What the server checked in this call.
          type: object
          properties:
            provider:
              title: ProviderObservation
              description: The provider's view of the sandbox.
              type: object
              properties:
                known: &known {type: boolean, description: False if this call did not check.}
                status: {type: [string, "null"], description: The provider's word for its state.}
                checked_at: &checked_at {type: [string, "null"], format: date-time, description: When it was checked.}
            runtime:
              title: RuntimeObservation
              description: The runtime's own answer.
              type: object
              properties:
                known: *known
                state: {type: [string, "null"], description: "`ready`, `booting` or `unreachable`."}
                boot_phase: {type: [string, "null"], description: The runtime's word for its phase.}
                checked_at: *checked_at
        failure: {anyOf: [$ref: "#/components/schemas/StartFailure", type: "null"], description: The last failure. Also sent during a cooldown.}

    StartFailure:
      description: Why a start failed.
      type: object
      properties:
        category: {type: string, description: "Such as `sandbox-provider`, `provider-capacity` or `git-auth`."}
        message: {type: string, description: "The cause, in prose."}
        retryable: {type: boolean, description: Whether a person may try again.}
        evidence:
          title: FailureEvidence
          description: The check that failed.
          type: object
          properties:
            check: {type: string, description: "Its name, such as `provider_not_running`."}
            observed_at: {type: [string, "null"], format: date-time, description: When it ran.}
            error: {type: [string, "null"], description: What it reported.}
            attempts: {type: integer, description: Failures in a row.}
            next_retry_at: {type: [string, "null"], format: date-time, description: When the cooldown ends.}

    Sandbox:
      description: The computer that a session runs on.
      type: object
      properties:
        sandbox_id: {type: string, description: Equals the session's id.}
        external_id: {type: [string, "null"], description: The id that the proxy knows it by. A wake may change it.}
        session_id: {type: string, description: Its session.}
        project_id: {type: string, description: Its project.}
        account_id: {type: string, description: Its account.}
        provider: {type: string, description: Who hosts it.}
        base_url: {type: [string, "null"], description: The provider's address for it.}
        status: {$ref: "#/components/schemas/SandboxStatus"}
        config: {$ref: "#/components/schemas/JsonObject", description: Provider settings.}
        metadata: {$ref: "#/components/schemas/JsonObject", description: Free-form data.}
        created_at: {type: string, format: date-time, description: When it was created.}
        updated_at: {type: string, format: date-time, description: When it last changed.}

    # The prompt inbox

    ModelRef:
      description: A model and its provider.
      type: object
      required: [providerID, modelID]
      properties:
        providerID: {type: string, description: The provider.}
        modelID: {type: string, description: The model.}
        variant: {type: string, description: "A preset of the model, such as a reasoning effort."}

    TextInput:
      description: Text in a prompt.
      type: object
      additionalProperties: false
      required: [type, text]
      properties:
        type: {const: text, description: The tag.}
        text: {type: string, description: The text.}

    FileInput:
      description: A file in a prompt, named by `attachment_id` or by `url`.
      type: object
      additionalProperties: false
      required: [type, mime]
      properties:
        type: {const: file, description: The tag.}
        mime: {type: string, description: Its media type.}
        filename: {type: string, description: Its name.}
        attachment_id: {type: string, description: A finished upload of the project.}
        url: {type: string, description: "A `data:` or `beeuni-attachment:` URL."}

    AgentInput:
      description: A mention of an agent in a prompt.
      type: object
      additionalProperties: false
      required: [type, name]
      properties:
        type: {const: agent, description: The tag.}
        name: {type: string, description: The agent.}
        source: {$ref: "#/components/schemas/JsonObject", description: Where the text mentions it.}

    PromptInput:
      description: One part of a prompt.
      oneOf:
        - $ref: "#/components/schemas/TextInput"
        - $ref: "#/components/schemas/FileInput"
        - $ref: "#/components/schemas/AgentInput"

    PromptOverrides:
      description: Choices for one prompt.
      type: object
      additionalProperties: false
      properties:
        agent: {type: string, description: The agent.}
        model: {$ref: "#/components/schemas/ModelRef"}
        variant: {type: string, description: A preset of the model.}
        directory: {type: string, description: The working folder.}

    PromptCreate:
      description: A prompt for the inbox. At most 12 MiB as JSON.
      type: object
      additionalProperties: false
      required: [client_message_id, message_id, parts]
      properties:
        client_message_id: {type: string, minLength: 1, maxLength: 128, description: The key that makes a repeat safe.}
        message_id:
          type: string
          pattern: "^msg_[0-9a-f]{12}[A-Za-z0-9]{14}$"
          description: The proposed id of the user message. The server replaces it if the prompt has to wait.
        parts: {type: array, minItems: 1, maxItems: 64, items: {$ref: "#/components/schemas/PromptInput"}, description: Its content.}
        overrides: {$ref: "#/components/schemas/PromptOverrides"}
        remint_on_delivery: {type: boolean, description: Let the server choose the message id. Such a prompt fails while a rewind is staged.}
        client_sent_at_ms: {type: integer, description: "The queue's sort key, in epoch ms. Default is the order of arrival."}
        delivery: {type: string, enum: [queue, steer, interrupt], description: "During a turn: wait for its end, join it, or end it. Older servers always wait."}
        placement: {type: string, enum: [transcript, composer], description: "`composer` sorts last; `transcript` may interrupt the running turn."}

    PromptState:
      description: Where an undelivered prompt is. A repeat of a delivered one reports `queued`.
      type: string
      enum: [queued, waiting, delivering, failed]

    PromptAccepted:
      description: The server has stored a prompt.
      type: object
      required: [prompt_id, state, message_id, deduped]
      properties:
        prompt_id: {type: string, description: The inbox row.}
        state: {$ref: "#/components/schemas/PromptState"}
        message_id: {type: string, description: The id of its user message for now.}
        deduped: {type: boolean, description: Whether an earlier request had stored it.}
        observed_at: {type: string, format: date-time, description: The server's clock.}

    QueuedPrompt:
      description: A row of the inbox.
      type: object
      required: [prompt_id, client_message_id, message_id, state]
      properties:
        prompt_id: {type: string, description: The row's id.}
        client_message_id: {type: string, description: The sender's key.}
        message_id: {type: string, description: The id of its user message for now.}
        state: {$ref: "#/components/schemas/PromptState"}
        reason: {type: [string, "null"], description: "`turn_active`, `older_prompt_pending`, `held`, `forwarded` or `runtime_unreachable`."}
        wire_message_id: {type: string, description: The message id that the sender proposed.}
        text: {type: string, description: "The first 2,000 characters."}
        full_text: {type: string, description: The whole text.}
        attachments: {type: array, items: {$ref: "#/components/schemas/FileSummary"}, description: Its files.}
        placement: {type: string, description: "`transcript` or `composer`."}
        attempts: {type: integer, description: Deliveries tried.}
        last_error: {type: [string, "null"], description: Why the last delivery failed.}
        client_sent_at_ms: {type: [integer, "null"], description: The sender's sort key.}
        created_at: {type: string, format: date-time, description: When it was stored.}
        available_at: {type: string, format: date-time, description: When it may next be delivered.}
        delivery: {type: string, enum: [queue, steer, interrupt], description: "How it meets a running turn. The newer service says `steer`, whatever was sent."}
        steer_fallback: {type: [string, "null"], description: "Why it waits and does not steer: `unsupported`, `not_prompter` or `turn_ended`."}

    FileSummary:
      description: The name and type of a file.
      type: object
      properties:
        filename: {type: [string, "null"], description: Its name.}
        mime: {type: [string, "null"], description: Its media type.}

    Inbox:
      description: The undelivered prompts of a session.
      type: object
      required: [prompts]
      properties:
        prompts: {type: array, items: {$ref: "#/components/schemas/QueuedPrompt"}, description: In queue order.}
        observed_at: {type: string, format: date-time, description: The server's clock.}
        sent: {type: array, items: {$ref: "#/components/schemas/SentPrompt"}, description: "On the newer service: delivered prompts that the log does not hold yet."}

    SentPrompt:
      description: A prompt on its way from the inbox to the log, which takes seconds.
      type: object
      required: [message_id]
      properties:
        message_id: {type: string, description: The id of its user message.}
        wire_message_id: {type: [string, "null"], description: The message id that the sender proposed.}
        prompt_id: {type: [string, "null"], description: The row that it had.}
        text: {type: string, description: Its text.}
        created_at: {type: string, format: date-time, description: When it was stored.}

    PromptEdit:
      description: New text for a waiting prompt.
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, description: The text. Its files stay.}

    Hold:
      description: Whether the queue is to be held.
      type: object
      additionalProperties: false
      required: [held]
      properties:
        held: {type: boolean, description: "True to hold, false to release."}

    PromptRemoval:
      description: The reply to withdrawing a prompt.
      type: object
      required: [removed]
      properties:
        removed:
          title: RemovedPrompt
          description: The withdrawn prompt, whole, so that it can be sent again.
          type: object
          required: [prompt_id]
          properties:
            prompt_id: {type: string, description: The row's id.}
            client_message_id: {type: string, description: The key that is now free.}
            message_id: {type: string, description: Its last message id.}
            removed_message_ids: {type: array, items: {type: string}, description: Messages taken back from the runtime.}
            parts: {type: array, items: {$ref: "#/components/schemas/JsonObject"}, description: Its content.}
            overrides: {anyOf: [$ref: "#/components/schemas/JsonObject", type: "null"], description: Its choices.}

    TurnLog:
      description: What the server knows of a session's turns.
      type: object
      required: [turns]
      properties:
        turns: {type: array, items: {$ref: "#/components/schemas/RunningTurn"}, description: Turns known to run.}
        last_ended: {anyOf: [$ref: "#/components/schemas/EndedTurn", type: "null"], description: The last turn that ended.}
        recent_failures: {type: array, items: {$ref: "#/components/schemas/EndedTurn"}, description: Failed turns. User stops are left out.}

    RunningTurn:
      description: A turn that has not ended.
      type: object
      properties:
        turn_token: {type: string, description: The server's id for it.}
        state: {type: string, description: "`delivering` or `active`."}
        message_id: {type: [string, "null"], description: Its user message.}
        runtime_session_id: {type: [string, "null"], description: Its conversation.}
        started_at: {type: [string, "null"], format: date-time, description: When delivery began.}
        accepted_at: {type: [string, "null"], format: date-time, description: When the runtime took it.}

    EndedTurn:
      description: A turn that has ended.
      type: object
      properties:
        turn_token: {type: string, description: The server's id for it.}
        message_id: {type: [string, "null"], description: Its user message.}
        end_reason: {type: [string, "null"], description: "`completed`, `failed`, `runtime_gone`, `abandoned` or `unknown`."}
        ended_at: {type: [string, "null"], format: date-time, description: When it ended.}
        error: {anyOf: [$ref: "#/components/schemas/ErrorSummary", type: "null"], description: Why it failed.}

    ErrorSummary:
      description: The name and message of an agent's error.
      x-snippet: error_summary
      type: object
      properties:
        name: {type: [string, "null"], description: The kind of error.}
        message: {type: [string, "null"], description: "The cause, in prose."}
        data: {description: "From some servers: an object that holds the `message`."}

    # Stored asks

    StoredAskList:
      description: A project's unanswered asks.
      type: object
      required: [asks]
      properties:
        asks: {type: array, items: {$ref: "#/components/schemas/StoredAsk"}, description: Newest first.}
        total: {type: integer, description: How many there are in all.}

    StoredAsk:
      description: An unanswered ask. Nothing in it says whether it is live or parked.
      type: object
      required: [id, kind]
      properties:
        id: {type: string, description: "The id to answer, as `<kind>:<row id>`."}
        kind: {type: string, enum: [question, permission, approval, access], description: What is asked for. The last two are about connectors.}
        request_id: {type: [string, "null"], description: The id that the runtime gave it.}
        session_id: {type: string, description: The session that asks.}
        surface_session_id: {type: string, description: "That session's topmost parent, or itself."}
        title: {type: string, description: The ask in one line.}
        agent_name: {type: [string, "null"], description: The agent that asks.}
        session_title: {type: [string, "null"], description: The session's name.}
        asked_at: {type: string, format: date-time, description: When it was asked.}
        expires_at: {type: [string, "null"], format: date-time, description: When it can no longer be answered.}
        question:
          title: StoredQuestion
          description: With the kind `question`.
          type: object
          required: [questions]
          properties:
            questions: {type: array, items: {$ref: "#/components/schemas/QuestionItem"}, description: The questions.}
        permission:
          title: StoredPermission
          description: With the kind `permission`.
          type: object
          required: [permission, patterns]
          properties:
            tool: {type: string, description: The tool's name.}
            permission: {type: string, description: "What it wants, such as `bash` or `edit`."}
            patterns: {type: array, items: {type: string}, description: "The commands, paths or URLs."}
            args: {$ref: "#/components/schemas/JsonObject", description: "The tool's input. Over 16 KiB, only `truncated` and `preview`."}

    AskAnswer:
      description: The answer to a stored ask. Give one field.
      type: object
      additionalProperties: false
      properties:
        reply: {type: string, enum: [once, always, reject], description: The decision on a permission.}
        answers: {type: array, items: {type: array, items: {type: string}}, description: One list of labels or free text for each question.}
        dismiss: {type: boolean, description: True to close a question without an answer.}

    AskDelivery:
      description: What became of an answer.
      type: object
      required: [delivery]
      properties:
        ok: {type: boolean, description: Whether the answer was taken.}
        delivery: {type: string, enum: [delivered, queued, dismissed, failed, no-session], description: "With `queued`, it reaches the agent as a new message."}

    # The runtime. Its times are epoch milliseconds, and its `sessionID` is a conversation's id.

    Health:
      description: The health of a sandbox's runtime. Older daemons omit many fields.
      type: object
      properties:
        daemon: {type: string, description: "`ok`."}
        status: {type: string, enum: [ok, starting, down, error], description: The overall state.}
        runtimeReady: {type: boolean, description: Whether it takes prompts.}
        boot_error: {type: [string, "null"], description: Why it did not boot.}
        capabilities: {type: array, items: {type: string}, description: "What it supports, such as `session.compact`."}
        repo_ready: {type: boolean, description: Whether the checkout is in place.}
        branch: {type: [string, "null"], description: The branch that is checked out.}
        commit_sha: {type: [string, "null"], description: The commit that is checked out.}
        harness: {description: "The agent program: an object with `id`, `version` and `ready`, or on older daemons its name."}
        workspace_setup: {anyOf: [$ref: "#/components/schemas/WorkspaceSetup", type: "null"], description: "On the newer service, which lacks `repo_ready`. Null if the agent declares no workspace."}

    WorkspaceSetup:
      description: The clones and commands that prepare an empty workspace, in the background.
      type: object
      required: [state]
      properties:
        state: {type: string, enum: [running, done, failed], description: How far it is.}
        steps: {type: array, items: {$ref: "#/components/schemas/SetupStep"}, description: In order. A failure skips the rest.}
        log: {type: string, description: What the steps wrote.}
        reused: {type: boolean, description: Whether an earlier boot had done the work.}
        started_at: {type: string, format: date-time, description: When it began.}
        ended_at: {type: [string, "null"], format: date-time, description: When it ended.}

    SetupStep:
      description: One step of a workspace's set-up.
      type: object
      required: [kind, label, state]
      properties:
        kind: {type: string, enum: [clone, run], description: What it does.}
        label: {type: string, description: "The path of a clone, or the name of a command."}
        state: {type: string, enum: [pending, running, done, failed, skipped], description: How far it is.}
        exit_code: {type: [integer, "null"], description: How it ended.}
        error: {type: string, description: Why it failed.}

    Status:
      description: What a conversation is doing.
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [idle, busy, retry], description: "`retry` waits to call the model again; the turn goes on."}
        attempt: {type: integer, description: The number of the retry.}
        message: {type: string, description: Why it retries.}
        next: {type: number, description: "When it retries, in epoch ms."}
        action: {$ref: "#/components/schemas/JsonObject", description: What a person could do about it.}

    StatusMap:
      description: Statuses by conversation id.
      type: object
      additionalProperties: {$ref: "#/components/schemas/Status"}

    Snapshot:
      description: What goes on in a sandbox, as far as it has seen.
      type: object
      required: [statuses, permissions, questions]
      properties:
        statuses: {$ref: "#/components/schemas/SnapshotStatuses", description: The conversations' statuses.}
        permissions: {$ref: "#/components/schemas/SnapshotAsks", description: The open permission asks.}
        questions: {$ref: "#/components/schemas/SnapshotAsks", description: The open questions.}
        config: {$ref: "#/components/schemas/SnapshotConfig", description: The runtime's settings.}

    SnapshotConfig:
      description: The settings in a snapshot.
      type: object
      required: [known]
      properties:
        known: &is_known {type: boolean, description: "False if the runtime could not be read. `value` then says nothing."}
        value: {anyOf: [$ref: "#/components/schemas/RuntimeConfig", type: "null"], description: "Its `permission` is the current agent's on pi, and the global rule on OpenCode."}

    SnapshotStatuses:
      description: The statuses in a snapshot. Each has only its `type`.
      type: object
      required: [known, value]
      properties:
        known: *is_known
        value: {$ref: "#/components/schemas/StatusMap", description: Statuses by conversation id.}

    SnapshotAsks:
      description: The asks of one kind in a snapshot.
      type: object
      required: [known, value]
      properties:
        known: *is_known
        value: {type: array, items: {$ref: "#/components/schemas/SnapshotAsk"}, description: The asks.}

    SnapshotAsk:
      description: An open ask, in short. A question has only the two ids.
      type: object
      required: [id]
      properties:
        id: {type: string, description: The ask.}
        sessionID: {type: string, description: "The conversation: the root, or a subagent's."}
        permission: {type: [string, "null"], description: What a permission ask wants.}
        patterns: {type: array, items: {type: string}, description: "Its commands, paths or URLs."}
        tool: {anyOf: [$ref: "#/components/schemas/ToolRef", type: "null"], description: Its tool call.}

    ToolRef:
      description: The tool call that an ask comes from.
      type: object
      required: [messageID, callID]
      properties:
        messageID: &message_ref {type: string, description: The message.}
        callID: {type: string, description: The call.}

    PermissionAsk:
      description: The agent asks whether it may use a tool.
      x-snippet: permission_ask
      type: object
      required: [id, sessionID, permission, patterns]
      properties:
        id: {type: string, description: The id to answer.}
        sessionID: &conversation_ref {type: string, description: "The conversation: the root, or a subagent's."}
        permission: {type: string, description: "What it wants, such as `bash`, `edit`, `read` or `webfetch`."}
        patterns: {type: array, items: {type: string}, description: "The commands, paths or URLs."}
        always: {type: array, items: {type: string}, description: The patterns that `always` would allow from now on.}
        metadata: {$ref: "#/components/schemas/JsonObject", description: "Details, such as a diff."}
        tool: {$ref: "#/components/schemas/ToolRef"}

    PermissionReply:
      description: The answer to a permission ask.
      type: object
      additionalProperties: false
      required: [reply]
      properties:
        reply: {type: string, enum: [once, always, reject], description: The decision.}
        message: {type: string, description: "A reason to reject. With one the model goes on; without, the turn ends."}

    QuestionAsk:
      description: The agent asks one or more questions.
      type: object
      required: [id, sessionID, questions]
      properties:
        id: {type: string, description: The id to answer.}
        sessionID: *conversation_ref
        questions: {type: array, items: {$ref: "#/components/schemas/QuestionItem"}, description: The questions.}
        tool: {$ref: "#/components/schemas/ToolRef"}

    QuestionItem:
      description: One question.
      type: object
      required: [question, options]
      properties:
        question: {type: string, description: The whole question.}
        header: {type: string, description: A short title.}
        options:
          description: The offered answers.
          type: array
          items:
            title: QuestionOption
            description: An offered answer.
            type: object
            required: [label]
            properties:
              label: {type: string, description: The text to answer with.}
              description: {type: string, description: What it means.}
        multiple: {type: boolean, description: Whether several answers may be chosen.}
        custom: {type: boolean, description: Whether free text is welcome.}

    QuestionReply:
      description: The answers to one ask.
      type: object
      additionalProperties: false
      required: [answers]
      properties:
        answers: &answers {type: array, items: {type: array, items: {type: string}}, description: One list of labels or free text for each question.}

    Rewind:
      description: Where to rewind to.
      type: object
      additionalProperties: false
      required: [messageID]
      properties:
        messageID: {type: string, description: The first prompt to be dropped.}

    RuntimeConfig:
      description: The runtime's own configuration.
      type: object
      properties:
        model: {type: string, description: "Its default model, as `provider/model`."}
        permission: *permission_rules

    Conversation:
      description: "A conversation in the runtime: the session's root, or a subagent's."
      type: object
      required: [id]
      properties:
        id: {type: string, description: "Its id, `ses_…`."}
        parentID: {type: string, description: "For a subagent, the conversation that started it."}
        title: {type: string, description: Its title.}
        directory: {type: string, description: Its working folder.}
        version: {type: string, description: The runtime's version.}
        revert:
          title: StagedRewind
          description: A rewind that the next prompt makes final.
          type: object
          required: [messageID]
          properties:
            messageID: {type: string, description: The first message to be dropped.}
            partID: {type: string, description: The first part to be dropped.}
            snapshot: {type: string, description: The workspace before the rewind.}
            diff: {type: string, description: The edits that were rolled back.}

    Todo:
      description: An item of the agent's to-do list.
      type: object
      required: [content, status]
      properties:
        content: {type: string, description: What is to be done.}
        status: {type: string, description: "Usually `pending`, `in_progress`, `completed` or `cancelled`."}
        priority: {type: string, description: "Usually `high`, `medium` or `low`."}

    ExecRequest:
      description: A command to run.
      type: object
      additionalProperties: false
      required: [op, args]
      properties:
        op: {const: exec, description: The operation.}
        args:
          title: ExecArguments
          description: The command and its surroundings.
          type: object
          additionalProperties: false
          required: [command]
          properties:
            command: {type: string, description: A line for bash.}
            cwd: {type: string, description: Where it runs. Default is `/workspace`.}
            env: {$ref: "#/components/schemas/JsonObject", description: Variables to add.}
            timeout: {type: integer, description: "Milliseconds until the shell alone is killed: 120,000 by default, at most 600,000."}

    ExecReply:
      description: How a command ended, or why it was not run.
      type: object
      required: [ok]
      properties:
        ok: {type: boolean, description: Whether there is a `value`.}
        value:
          title: ExecOutput
          description: What it wrote. Each stream is read as UTF-8, and cut after 2 MiB with a line that says so.
          type: object
          required: [stdout, stderr, exitCode]
          properties:
            stdout: {type: string, description: Its output.}
            stderr: {type: string, description: Its error output.}
            exitCode: {type: integer, description: "124 after a timeout or any signal, and 127 if it could not start."}
        error:
          title: ExecFailure
          description: Why it was not run.
          type: object
          properties:
            code: {type: string, description: A short name for the cause.}
            message: {type: string, description: "The cause, in prose."}

    # The transcript, `beeuni.transcript.v1`

    MessagePage:
      description: A page of the transcript.
      type: object
      required: [messages, has_more]
      properties:
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}, description: Oldest first. Ids do not sort by time.}
        has_more: {type: boolean, description: Whether older messages exist.}
        session_id: {type: string, description: The conversation.}

    Message:
      description: A prompt, or one step of the model's answer.
      x-snippet: message
      type: object
      required: [info, parts]
      properties:
        info: {$ref: "#/components/schemas/MessageInfo"}
        parts: {type: array, items: {$ref: "#/components/schemas/Part"}, description: Its content.}

    MessageInfo:
      description: A message without its content.
      type: object
      required: [id, sessionID, role]
      properties:
        id: {type: string, description: "Its id, `msg_…`."}
        sessionID: *conversation_ref
        role: {type: string, enum: [user, assistant], description: Who wrote it.}
        time:
          title: MessageTime
          x-when-absent: {}
          description: When it was written, in epoch ms.
          type: object
          properties:
            created: {type: number, description: When it began.}
            completed: {type: number, description: When an assistant's message ended.}
        agent: {type: string, description: The agent.}
        model: {$ref: "#/components/schemas/ModelRef", description: The model that a prompt asked for.}
        parentID: {type: string, description: The user message that was newest when this step began.}
        providerID: {type: string, description: The provider that the step asked for.}
        modelID: {type: string, description: "The model that the step asked for, even if a fallback answered."}
        finish: {type: string, description: "Why the step ended, such as `stop`, `tool-calls` or `length`."}
        error: {$ref: "#/components/schemas/AgentError"}
        summary: {description: "True on the summary that compaction writes. On a prompt, an object with the turn's diffs."}
        cost: {type: number, description: "The runtime's own estimate, not the billed amount."}
        tokens: {$ref: "#/components/schemas/Tokens"}
        structured: {description: "Structured output, if the prompt asked for it."}

    Tokens:
      description: Token counts.
      type: object
      properties:
        input: {type: number, description: Read by the model.}
        output: {type: number, description: Written by the model.}
        reasoning: {type: number, description: Spent on reasoning.}
        total: {type: number, description: All of them.}
        cache:
          title: CacheTokens
          description: Use of the provider's prompt cache.
          type: object
          properties:
            read: {type: number, description: Read from it.}
            write: {type: number, description: Written to it.}

    AgentError:
      description: An error of the model's provider or of the runtime.
      type: object
      required: [name]
      properties:
        name: {type: string, description: "Such as `APIError`, `ProviderAuthError`, `MessageAbortedError` or `UnknownError`."}
        code: {type: string, description: "Such as `auth`, `rate_limit`, `credits` or `context_length`."}
        data:
          title: AgentErrorData
          description: The details. Each kind of error sends some of them.
          type: object
          properties:
            message: {type: string, description: "The cause, in prose."}
            statusCode: {type: integer, description: The provider's HTTP status.}
            isRetryable: {type: boolean, description: Whether a retry could help.}
            providerID: {type: string, description: The provider.}
            responseBody: {type: string, description: What the provider answered.}

    Part:
      description: A piece of a message.
      anyOf:
        - $ref: "#/components/schemas/TextPart"
        - $ref: "#/components/schemas/ReasoningPart"
        - $ref: "#/components/schemas/ToolPart"
        - $ref: "#/components/schemas/FilePart"
        - $ref: "#/components/schemas/StepStartPart"
        - $ref: "#/components/schemas/StepFinishPart"
        - $ref: "#/components/schemas/SnapshotPart"
        - $ref: "#/components/schemas/PatchPart"
        - $ref: "#/components/schemas/AgentPart"
        - $ref: "#/components/schemas/RetryPart"
        - $ref: "#/components/schemas/CompactionPart"
        - $ref: "#/components/schemas/SubtaskPart"
        - $ref: "#/components/schemas/UnknownPart"

    PartBase:
      description: What every part has.
      type: object
      required: [id, sessionID, messageID]
      properties:
        id: {type: string, description: "Its id, `prt_…`."}
        sessionID: *conversation_ref
        messageID: *message_ref

    TextPart:
      description: Text from the user or the model.
      allOf: &part [$ref: "#/components/schemas/PartBase", type: object]  # the generator drops what stands beside a lone allOf
      required: [type, text]
      properties:
        type: {const: text, description: The tag.}
        text: {type: string, description: The text. The transcript holds none until the part ends.}
        time: {$ref: "#/components/schemas/Span"}
        synthetic: {type: boolean, description: Whether the runtime wrote it.}
        ignored: {type: boolean, description: Whether the model is kept from seeing it.}

    ReasoningPart:
      description: The model's reasoning.
      allOf: *part
      required: [type, text]
      properties:
        type: {const: reasoning, description: The tag.}
        text: {type: string, description: The reasoning.}
        time: {$ref: "#/components/schemas/Span"}

    ToolPart:
      description: A tool call.
      allOf: *part
      required: [type, callID, tool, state]
      properties:
        type: {const: tool, description: The tag.}
        callID: {type: string, description: The call's id.}
        tool: {type: string, description: The tool's name.}
        state: {$ref: "#/components/schemas/ToolState"}

    FilePart:
      description: A file.
      allOf: *part
      required: [type, mime]
      properties:
        type: {const: file, description: The tag.}
        mime: {type: string, description: Its media type.}
        url: {type: string, description: Where its bytes are.}
        filename: {type: string, description: Its name.}
        source: {$ref: "#/components/schemas/JsonObject", description: Where the prompt mentions it.}

    StepStartPart:
      description: The start of a call to the model.
      allOf: *part
      required: [type]
      properties:
        type: {const: step-start, description: The tag.}
        snapshot: {type: string, description: The workspace at that time.}

    StepFinishPart:
      description: The end of a call to the model.
      allOf: *part
      required: [type]
      properties:
        type: {const: step-finish, description: The tag.}
        reason: {type: string, description: Why it ended.}
        cost: {type: number, description: The runtime's own estimate.}
        tokens: {$ref: "#/components/schemas/Tokens"}
        snapshot: {type: string, description: The workspace at that time.}

    SnapshotPart:
      description: A saved state of the workspace.
      allOf: *part
      required: [type]
      properties:
        type: {const: snapshot, description: The tag.}
        snapshot: {type: string, description: Its id.}

    PatchPart:
      description: The files that a step changed.
      allOf: *part
      required: [type]
      properties:
        type: {const: patch, description: The tag.}
        hash: {type: string, description: The snapshot before the change.}
        files: {type: array, items: {type: string}, description: Their paths.}

    AgentPart:
      description: A mention of an agent.
      allOf: *part
      required: [type]
      properties:
        type: {const: agent, description: The tag.}
        name: {type: string, description: The agent.}

    RetryPart:
      description: A call to the model that was tried again.
      allOf: *part
      required: [type]
      properties:
        type: {const: retry, description: The tag.}
        attempt: {type: integer, description: The number of the retry.}
        error: {anyOf: [$ref: "#/components/schemas/AgentError", type: string], description: Why the call failed.}
        time: {$ref: "#/components/schemas/JsonObject", description: "`created`, in epoch ms."}

    CompactionPart:
      description: A request to summarise the conversation so far.
      allOf: *part
      required: [type]
      properties:
        type: {const: compaction, description: The tag.}
        auto: {type: boolean, description: Whether the runtime made it in the course of a turn.}
        overflow: {type: boolean, description: Whether the provider had refused the context as too long.}
        tail_start_id: {type: string, description: The first message that is kept whole.}

    SubtaskPart:
      description: Work for a subagent, on older runtimes.
      allOf: *part
      required: [type]
      properties:
        type: {const: subtask, description: The tag.}
        prompt: {type: string, description: The subagent's prompt.}
        description: {type: string, description: A short title.}
        agent: {type: string, description: The subagent.}
        model: {$ref: "#/components/schemas/ModelRef"}

    UnknownPart:
      description: >-
        A part of a type that this version does not know, with all its fields. The type `unreadable` stands for a
        piece of a message that could not be read, and holds that piece's JSON in `raw`.
      type: object
      required: [type]
      properties:
        type: {type: string, description: The tag as it arrived.}
        id: {type: string, description: Its id.}
        sessionID: *conversation_ref
        messageID: *message_ref

    Span:
      description: When something ran, in epoch ms.
      type: object
      properties:
        start: {type: number, description: When it began.}
        end: {type: number, description: When it ended.}

    ToolState:
      description: How far a tool call is.
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [pending, running, completed, error], description: The stage.}
        input: {$ref: "#/components/schemas/JsonObject", description: The arguments. Empty while `pending`.}
        title: {type: string, description: A short description.}
        output: {type: string, description: The result.}
        output_truncated: {type: boolean, description: Whether `output` was cut.}
        error: {type: string, description: Why it failed.}
        metadata: {$ref: "#/components/schemas/JsonObject", description: "The tool's own details. For `task`, `sessionId` is the subagent."}
        time: {$ref: "#/components/schemas/Span"}
        attachments: {type: array, items: {$ref: "#/components/schemas/JsonObject"}, description: Files that it returned.}

    # Events

    EventEnvelope:
      description: The wrapper that the default runtime puts around each event.
      type: object
      required: [payload]
      properties:
        directory: {type: string, description: The working folder that the event is about.}
        payload:
          title: EventEnvelopePayload
          description: The event.
          anyOf:
            - $ref: "#/components/schemas/ServerConnectedEvent"
            - $ref: "#/components/schemas/ServerHeartbeatEvent"
            - $ref: "#/components/schemas/MessageUpdatedEvent"
            - $ref: "#/components/schemas/MessageRemovedEvent"
            - $ref: "#/components/schemas/PartUpdatedEvent"
            - $ref: "#/components/schemas/PartDeltaEvent"
            - $ref: "#/components/schemas/PartRemovedEvent"
            - $ref: "#/components/schemas/SessionStatusEvent"
            - $ref: "#/components/schemas/SessionIdleEvent"
            - $ref: "#/components/schemas/SessionCompactedEvent"
            - $ref: "#/components/schemas/SessionErrorEvent"
            - $ref: "#/components/schemas/SessionCreatedEvent"
            - $ref: "#/components/schemas/SessionUpdatedEvent"
            - $ref: "#/components/schemas/SessionDeletedEvent"
            - $ref: "#/components/schemas/SessionDiffEvent"
            - $ref: "#/components/schemas/PermissionAskedEvent"
            - $ref: "#/components/schemas/PermissionRepliedEvent"
            - $ref: "#/components/schemas/PermissionParkedEvent"
            - $ref: "#/components/schemas/QuestionAskedEvent"
            - $ref: "#/components/schemas/QuestionRepliedEvent"
            - $ref: "#/components/schemas/QuestionRejectedEvent"
            - $ref: "#/components/schemas/QuestionParkedEvent"
            - $ref: "#/components/schemas/TodoUpdatedEvent"
            - $ref: "#/components/schemas/FileEditedEvent"
            - $ref: "#/components/schemas/StreamGapEvent"
            - $ref: "#/components/schemas/UnknownEvent"

    ServerConnectedEvent:
      description: The stream is open.
      type: object
      required: [type]
      properties:
        id: &event_id {type: string, description: The event's id.}
        type: {const: server.connected, description: The tag.}
        properties: {$ref: "#/components/schemas/JsonObject"}

    ServerHeartbeatEvent:
      description: The stream is alive.
      type: object
      required: [type]
      properties:
        id: *event_id
        type: {const: server.heartbeat, description: The tag.}
        properties: {$ref: "#/components/schemas/JsonObject"}

    MessageUpdatedEvent:
      description: A message began or changed.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: message.updated, description: The tag.}
        properties:
          title: MessageUpdate
          description: The message.
          type: object
          required: [info]
          properties:
            sessionID: *conversation_ref
            info: {$ref: "#/components/schemas/MessageInfo"}

    MessageRemovedEvent:
      description: A message was deleted.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: message.removed, description: The tag.}
        properties:
          title: MessageRemoval
          description: The message.
          type: object
          required: [sessionID, messageID]
          properties:
            sessionID: *conversation_ref
            messageID: *message_ref

    PartUpdatedEvent:
      description: A part began or changed. The new value replaces the old.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: message.part.updated, description: The tag.}
        properties:
          title: PartUpdate
          description: The part.
          type: object
          required: [part]
          properties:
            sessionID: *conversation_ref
            part: {$ref: "#/components/schemas/Part"}
            time: {type: number, description: "When, in epoch ms."}

    PartDeltaEvent:
      description: Text to append to a text or reasoning part.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: message.part.delta, description: The tag.}
        properties:
          title: Delta
          description: The text and its place.
          type: object
          required: [sessionID, messageID, partID, field, delta]
          properties:
            sessionID: *conversation_ref
            messageID: *message_ref
            partID: {type: string, description: The part.}
            field: {type: string, description: "The field that grows: `text`, for reasoning too."}
            delta: {type: string, description: The text to append.}
        coalesced: {type: array, items: {$ref: "#/components/schemas/PartDeltaEvent"}, description: "Set by the client: the deltas that this one replaces."}

    PartRemovedEvent:
      description: A part was deleted.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: message.part.removed, description: The tag.}
        properties:
          title: PartRemoval
          description: The part.
          type: object
          required: [sessionID, messageID, partID]
          properties:
            sessionID: *conversation_ref
            messageID: *message_ref
            partID: {type: string, description: The part.}

    SessionStatusEvent:
      description: A conversation's status was set.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.status, description: The tag.}
        properties:
          title: StatusUpdate
          description: The status.
          type: object
          required: [sessionID, status]
          properties:
            sessionID: *conversation_ref
            status: {$ref: "#/components/schemas/Status"}

    SessionIdleEvent:
      description: A conversation went idle. It may come twice, or before the last message is stored.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.idle, description: The tag.}
        properties: {$ref: "#/components/schemas/ConversationRef"}

    SessionCompactedEvent:
      description: A conversation was summarised.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.compacted, description: The tag.}
        properties: {$ref: "#/components/schemas/ConversationRef"}

    SessionErrorEvent:
      description: The provider or the runtime failed, or the turn was aborted.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.error, description: The tag.}
        properties:
          title: ErrorReport
          description: The error.
          type: object
          properties:
            sessionID: *conversation_ref
            error: {$ref: "#/components/schemas/AgentError"}

    SessionCreatedEvent:
      description: A conversation began, such as a subagent's.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.created, description: The tag.}
        properties: {$ref: "#/components/schemas/ConversationUpdate"}

    SessionUpdatedEvent:
      description: A conversation's record changed.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.updated, description: The tag.}
        properties: {$ref: "#/components/schemas/ConversationUpdate"}

    SessionDeletedEvent:
      description: A conversation was deleted.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.deleted, description: The tag.}
        properties: {$ref: "#/components/schemas/ConversationUpdate"}

    SessionDiffEvent:
      description: The changes that a conversation has made.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: session.diff, description: The tag.}
        properties:
          title: DiffUpdate
          description: The changes.
          type: object
          required: [sessionID, diff]
          properties:
            sessionID: *conversation_ref
            diff: {type: array, items: {$ref: "#/components/schemas/JsonObject"}, description: "For each file: `file`, `additions`, `deletions`, `patch`."}

    PermissionAskedEvent:
      description: The agent waits for a permission.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: permission.asked, description: The tag.}
        properties: {$ref: "#/components/schemas/PermissionAsk"}

    PermissionRepliedEvent:
      description: A permission ask was answered.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: permission.replied, description: The tag.}
        properties: {$ref: "#/components/schemas/AskOutcome"}

    PermissionParkedEvent:
      description: An unanswered permission ask left the runtime for the project's list of asks. The call did not run, and the turn goes on without it.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: permission.parked, description: The tag.}
        properties: {$ref: "#/components/schemas/AskOutcome"}

    QuestionAskedEvent:
      description: The agent waits for answers.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: question.asked, description: The tag.}
        properties: {$ref: "#/components/schemas/QuestionAsk"}

    QuestionRepliedEvent:
      description: A question was answered.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: question.replied, description: The tag.}
        properties: {$ref: "#/components/schemas/AskOutcome"}

    QuestionRejectedEvent:
      description: A question was dismissed.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: question.rejected, description: The tag.}
        properties: {$ref: "#/components/schemas/AskOutcome"}

    QuestionParkedEvent:
      description: An unanswered question ask left the runtime for the project's list of asks. The turn goes on without the answers.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: question.parked, description: The tag.}
        properties: {$ref: "#/components/schemas/AskOutcome"}

    TodoUpdatedEvent:
      description: The agent's to-do list changed.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: todo.updated, description: The tag.}
        properties:
          title: TodoUpdate
          description: The list.
          type: object
          required: [sessionID, todos]
          properties:
            sessionID: *conversation_ref
            todos: {type: array, items: {$ref: "#/components/schemas/JsonObject"}, description: "For each item: `content`, `status`, `priority`."}

    FileEditedEvent:
      description: The agent wrote a file.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: file.edited, description: The tag.}
        properties:
          title: FileEdit
          description: The file.
          type: object
          required: [file]
          properties:
            file: {type: string, description: Its path.}

    StreamGapEvent:
      description: Made by the client after a reconnect. Events may have been lost, so read the state again.
      type: object
      required: [type, properties]
      properties:
        id: *event_id
        type: {const: stream.gap, description: The tag.}
        properties:
          title: Gap
          description: The gap.
          type: object
          required: [seconds]
          properties:
            seconds: {type: number, description: The time since the last event before it.}

    UnknownEvent:
      description: An event of a type that this version does not know.
      type: object
      required: [type]
      properties:
        id: *event_id
        type: {type: string, description: The tag as it arrived.}
        properties: {description: "The payload, as plain JSON."}

    ConversationRef:
      description: The conversation that an event is about.
      type: object
      required: [sessionID]
      properties:
        sessionID: *conversation_ref

    ConversationUpdate:
      description: The record of a conversation.
      type: object
      required: [info]
      properties:
        sessionID: *conversation_ref
        info: {$ref: "#/components/schemas/Conversation"}

    AskOutcome:
      description: How an ask was settled.
      type: object
      required: [sessionID, requestID]
      properties:
        sessionID: *conversation_ref
        requestID: {type: string, description: The ask.}
        reply: {type: string, description: "For a permission: `once`, `always` or `reject`."}
        answers: *answers

    # Uploads and files

    UploadCreate:
      description: A file of 1 byte to 50 MiB that is to be uploaded.
      type: object
      additionalProperties: false
      required: [filename, mime, size]
      properties:
        filename: {type: string, minLength: 1, maxLength: 1024, description: Its name. The server makes it safe and may shorten it.}
        mime: {type: string, description: Its media type.}
        size: {type: integer, description: Its size in bytes.}
        attachment_id: {type: string, description: "An unfinished upload, to get a new URL for it."}

    Attachment:
      description: A file that was uploaded for a prompt.
      type: object
      required: [attachment_id, filename, mime, size, expires_at]
      properties:
        attachment_id: {type: string, description: "Its id, a UUID."}
        filename: {type: string, description: Its stored name.}
        mime: {type: string, description: Its stored media type.}
        size: {type: integer, description: Its size in bytes.}
        expires_at: {type: string, format: date-time, description: When it is deleted if no prompt uses it.}

    UploadTicket:
      description: An upload that has begun.
      allOf: [$ref: "#/components/schemas/Attachment", type: object]
      required: [upload]
      properties:
        upload: {$ref: "#/components/schemas/UploadTarget"}

    UploadTarget:
      description: Where the bytes of an upload go.
      type: object
      required: [kind]
      properties:
        kind: {type: string, enum: [direct, chunked], description: "One PUT to storage, or chunks through the API."}
        url: {type: string, format: password, description: "For `direct`: a signed URL, good for an hour. Send it no token."}
        method: {type: string, description: "For `direct`: `PUT`."}
        headers: {title: UploadHeaders, type: object, format: password, additionalProperties: {type: string}, description: "For `direct`: the headers to send."}
        expires_at: {type: string, format: date-time, description: "For `direct`: when the URL expires."}
        chunk_size: {type: integer, description: "For `chunked`: the bytes in each chunk."}

    ChunkReceipt:
      description: How much of a chunked upload has arrived.
      type: object
      required: [received_bytes, size]
      properties:
        received_bytes: {type: integer, description: The bytes so far.}
        size: {type: integer, description: The size of the whole file.}

    SessionAttachmentCreate:
      description: A file to store with a session.
      type: object
      additionalProperties: false
      required: [attachment_id, file]
      properties:
        attachment_id: {type: string, description: A UUID v4 of the client's choice.}
        file: {type: string, format: binary, description: "The bytes, with a name and a type."}

    SessionAttachment:
      description: A file that is stored with a session.
      type: object
      required: [attachment_id, filename, mime, size, url]
      properties:
        attachment_id: {type: string, description: "Its id, a UUID."}
        filename: {type: string, description: Its name.}
        mime: {type: string, description: Its media type.}
        size: {type: integer, description: Its size in bytes.}
        url: {type: string, description: "A `beeuni-attachment:` reference, for a prompt's file part. It cannot be fetched."}

    FileKind:
      description: What an entry of a folder is.
      type: string
      enum: [file, directory]

    FileEntry:
      description: An entry of a folder in the sandbox.
      type: object
      required: [name, path, absolute, type]
      properties:
        name: {type: string, description: Its name.}
        path: {type: string, description: Its path relative to the workspace.}
        absolute: {type: string, description: Its absolute path.}
        type: {$ref: "#/components/schemas/FileKind"}
        ignored: {type: boolean, description: Whether git ignores it.}

    FileContent:
      description: The content of a file in the sandbox.
      type: object
      required: [type, content]
      properties:
        type: {type: string, enum: [text, binary], description: "Binary has a known extension, or a NUL in its first 8,000 bytes."}
        content: {type: string, description: "The text, or the bytes as base64."}
        encoding: {type: string, description: "`base64` for binary content."}
        mimeType: {type: string, description: Its media type.}
        size: {type: integer, description: Its size in bytes.}

    FileChange:
      description: An uncommitted change.
      type: object
      required: [path, status]
      properties:
        path: {type: string, description: The path relative to the workspace.}
        status: {type: string, enum: [added, deleted, modified], description: The kind of change.}
        added: {type: integer, description: Lines added.}
        removed: {type: integer, description: Lines removed.}

    TextMatch:
      description: A line that matches a search.
      type: object
      required: [path, lines, line_number]
      properties:
        path: {type: string, description: The path relative to the workspace.}
        lines: {type: string, description: The line's text.}
        line_number: {type: integer, description: "The line, from 1."}
        absolute_offset: {type: integer, description: The byte offset of the line in the file.}
        submatches:
          description: The matches within the line.
          type: array
          items:
            title: MatchRange
            description: Where a match is in its line.
            type: object
            required: [start, end]
            properties:
              start: {type: integer, description: Its first byte.}
              end: {type: integer, description: The byte after its last.}

    FilePath:
      description: A path in the sandbox.
      type: object
      additionalProperties: false
      required: [path]
      properties:
        path: {type: string, description: "Relative to `/workspace`, or absolute."}

    FileRename:
      description: A move within the sandbox.
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: {type: string, description: The present path.}
        to: {type: string, description: The new path. Its parents are created.}
        overwrite: {type: boolean, description: Whether to replace a file. The server's default is true.}

    FileUpload:
      description: A new file for the sandbox.
      type: object
      additionalProperties: false
      required: [filename, file]
      properties:
        path: {type: string, description: The folder. Default is `/workspace`.}
        filename: {type: string, description: The name.}
        file: {type: string, format: binary, description: The bytes.}

    FileAppend:
      description: A chunk of a large file for the sandbox.
      type: object
      additionalProperties: false
      required: [path, filename, first, offset, file]
      properties:
        path: {type: string, description: The folder.}
        filename: {type: string, description: The name.}
        first: {type: string, enum: ["true", "false"], description: Whether to empty the file first.}
        offset: {type: integer, description: The size of the file before this chunk.}
        file: {type: string, format: binary, description: The bytes.}

    WrittenFile:
      description: A file that was written in the sandbox.
      type: object
      required: [path, size]
      properties:
        path: {type: string, description: Its absolute path. The name may differ from the one asked for.}
        size: {type: integer, description: Its size in bytes.}

    # Records

    Transcript:
      description: A conversation in brief.
      type: object
      required: [available, messages]
      properties:
        available: {type: boolean, description: Whether there is anything to read.}
        complete: {type: boolean, description: Whether this holds the whole conversation.}
        reason: {type: [string, "null"], description: Why it is not available.}
        source: {type: string, enum: [live, mirror, none], description: "The runtime, the saved copy, or nothing."}
        captured_at: {type: [string, "null"], format: date-time, description: When the copy was saved.}
        runtime_session_id: {type: [string, "null"], description: The conversation.}
        opencode_session_id: {type: [string, "null"], description: The deprecated name of `runtime_session_id`.}
        message_count: {type: integer, description: How many messages this holds.}
        messages: {type: array, items: {$ref: "#/components/schemas/TranscriptMessage"}, description: Oldest first.}

    TranscriptMessage:
      description: A message in brief.
      type: object
      required: [role, text]
      properties:
        role: {type: string, description: "`user` or `assistant`."}
        text: {type: string, description: "Its text, cut short, with each run of whitespace as one space."}
        id: {type: string, description: Its id. A public share leaves it out.}
        parent_id: {type: [string, "null"], description: The prompt that it answers.}
        created: {type: [string, "null"], format: date-time, description: When it began.}
        completed: {type: [string, "null"], format: date-time, description: When it ended.}
        tools: {type: array, items: {$ref: "#/components/schemas/TranscriptTool"}, description: Its tool calls.}
        files: {type: array, items: {$ref: "#/components/schemas/FileSummary"}, description: Its files.}
        reasoning_omitted: {type: boolean, description: Whether it had reasoning.}
        error: {anyOf: [$ref: "#/components/schemas/ErrorSummary", type: "null"], description: Why it failed.}

    TranscriptTool:
      description: A tool call in brief.
      type: object
      required: [tool]
      properties:
        tool: {type: string, description: The tool's name.}
        status: {type: [string, "null"], description: How far it got.}
        input: {type: string, description: "Its arguments, with `detail=full`."}
        output: {type: string, description: "Its result, with `detail=full`."}

    SavedTranscript:
      description: A window of the copy that is saved as each turn ends. At most 1,000,000 characters as JSON.
      type: object
      required: [available, messages]
      properties:
        available: {type: boolean, description: Whether there is anything to read.}
        complete: {type: boolean, description: Whether this holds the whole conversation.}
        reason: {type: [string, "null"], description: Why it is not available.}
        source: {type: string, enum: [live, mirror, none], description: "The runtime, the saved copy, or nothing."}
        captured_at: {type: [string, "null"], format: date-time, description: When the copy was saved.}
        runtime_session_id: {type: [string, "null"], description: The conversation.}
        opencode_session_id: {type: [string, "null"], description: The deprecated name of `runtime_session_id`.}
        message_count: {type: integer, description: How many messages this holds.}
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}, description: "Oldest first, whole but for the bytes of attachments. Old tool calls may lack input."}
        total: {type: integer, description: How many messages are saved.}
        next_cursor: {type: [string, "null"], description: Pass it as `before` for the older window.}

    LogPage:
      description: A page of one conversation in a session's log.
      type: object
      required: [messages, has_more]
      properties:
        messages: {type: array, items: {$ref: "#/components/schemas/LogMessage"}, description: Oldest first.}
        has_more: {type: boolean, description: Whether older messages exist. Pass the first `seq` as `before_seq` for them.}
        thread_id: {type: [string, "null"], description: The conversation.}
        threads: {type: array, items: {$ref: "#/components/schemas/LogThread"}, description: All of the session's conversations.}
        source: {type: string, enum: [store, box], description: "The stored log, or the running sandbox."}
        generation: {type: integer, description: The version of the log.}
        session: {$ref: "#/components/schemas/JsonObject", description: The log's own record of the session.}

    LogThread:
      description: A conversation in the log.
      type: object
      required: [thread_id]
      properties:
        thread_id: {type: string, description: The conversation's id.}
        parent_thread_id: {type: [string, "null"], description: "For a subagent, the conversation that started it."}
        spawned_by: {anyOf: [$ref: "#/components/schemas/JsonObject", type: "null"], description: "For a subagent, the `message_id` and `call_id` of that call."}
        agent: {type: [string, "null"], description: Its agent.}
        title: {type: [string, "null"], description: Its title.}

    LogMessage:
      description: A message in the log. Its ids are the runtime's, but for messages that only the log has, which start `pi:`.
      type: object
      required: [message_id, thread_id, seq, role, blocks]
      properties:
        message_id: {type: string, description: Its id.}
        thread_id: {type: string, description: Its conversation.}
        seq: {type: integer, description: Its place. There are gaps.}
        role: {type: string, enum: [user, assistant, system], description: Who wrote it.}
        blocks: {type: array, items: {$ref: "#/components/schemas/LogBlock"}, description: Its content.}
        kind: {type: string, enum: [turn, compaction, context], description: What it is for. One user message stands for a whole compaction.}
        status: {type: string, enum: [streaming, complete, error, aborted, interrupted], description: "How far it got. An output limit is `complete`, with an `error`."}
        in_context: {type: boolean, description: Whether the model still sees it.}
        hidden_reason: {type: [string, "null"], description: "Why not: `failed_attempt` (a retry if a step follows, else the final failure), `aborted`, `retracted`, `reverted` or `superseded`."}
        reply_to: {type: [string, "null"], description: The prompt that it answers.}
        agent: {type: [string, "null"], description: The agent.}
        origin: {description: What sent it.}
        finish: {type: [string, "null"], description: "Why the step ended: `stop`, `tool_calls`, `length`, `error` or `aborted`."}
        model: {anyOf: [$ref: "#/components/schemas/LogModel", type: "null"], description: The model.}
        error: {anyOf: [$ref: "#/components/schemas/LogError", type: "null"], description: Why it failed.}
        usage: {anyOf: [$ref: "#/components/schemas/LogUsage", type: "null"], description: What it used.}
        created_at: {type: string, format: date-time, description: When it began.}
        completed_at: {type: [string, "null"], format: date-time, description: When it ended.}

    LogModel:
      description: The model of a message in the log.
      type: object
      properties:
        provider: {type: string, description: The provider.}
        model: {type: string, description: The model.}

    LogError:
      description: A failure in the log.
      type: object
      properties:
        code: {type: [string, "null"], description: The kind of error.}
        message: {type: string, description: "The cause, in prose."}

    LogUsage:
      description: What one step used.
      type: object
      properties:
        input: {type: number, description: Tokens read.}
        output: {type: number, description: "Tokens written, with those of `reasoning`."}
        reasoning: {type: number, description: Tokens spent on reasoning.}
        cache_read: {type: number, description: Tokens read from the cache.}
        cache_write: {type: number, description: Tokens written to the cache.}
        cost: {type: number, description: "The runtime's own estimate, which may be 0."}

    LogBlock:
      description: A part of a message in the log. Each type has some of the fields.
      type: object
      required: [id, type]
      properties:
        id: {type: string, description: The part's id.}
        type: {type: string, enum: [text, reasoning, tool_call, attachment, compaction, subtask, step, harness], description: What it is.}
        text: {type: string, description: "The text or the reasoning. Of more than 256 kB, only the first 16 kB."}
        synthetic: {type: boolean, description: Whether the server wrote the text.}
        ref: {type: string, description: Where cut text or a file is whole. Its last segment is the id of a session's attachment.}
        bytes: {type: integer, description: The whole size.}
        call_id: {type: string, description: The tool call's id.}
        name: {type: string, description: The name of the tool or the file.}
        kind: {type: string, description: The kind of tool.}
        input: {description: The tool's arguments.}
        status: {type: string, enum: [pending, running, complete, error], description: How far the call is.}
        title: {type: string, description: A short description of the call.}
        started_at: {type: [string, "null"], format: date-time, description: When the call began.}
        ended_at: {type: [string, "null"], format: date-time, description: When it ended.}
        result: {$ref: "#/components/schemas/LogToolResult", description: What it returned.}
        mime: {type: string, description: The file's media type.}
        summary: {type: string, description: What a compaction wrote.}
        first_kept_message_id: {type: [string, "null"], description: The first message that a compaction keeps whole.}
        ext: {$ref: "#/components/schemas/JsonObject", description: "The harness's own data. `pi.data.details` is a tool part's `metadata`."}

    LogToolResult:
      description: What a tool call returned.
      type: object
      required: [content]
      properties:
        content: {type: array, items: {$ref: "#/components/schemas/LogContent"}, description: Its text and files.}
        is_error: {type: boolean, description: Whether it failed.}
        error: {$ref: "#/components/schemas/LogError", description: Why.}

    LogContent:
      description: Text or a file that a tool returned.
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [text, attachment], description: Which of the two.}
        text: {type: string, description: "The text, cut as a block's is."}
        ref: {type: string, description: Where it is whole.}
        bytes: {type: integer, description: The whole size.}
        mime: {type: string, description: The file's media type.}
        name: {type: string, description: The file's name.}

    SessionUsage:
      description: What a session and its descendants have used.
      type: object
      required: [total]
      properties:
        total: {$ref: "#/components/schemas/UsageTotals", description: All of them together.}
        sessions: {type: array, items: {$ref: "#/components/schemas/UsageRow"}, description: "The session itself, then its descendants."}
        session_id: {type: string, description: The session.}
        currency: {type: string, description: "`USD`."}
        hidden_sessions: {type: integer, description: Descendants that the caller may not see.}
        truncated: {type: boolean, description: Whether there were too many to list.}

    UsageTotals:
      description: Costs in US dollars, and counts.
      type: object
      required: [cost]
      properties:
        cost: {type: number, description: "Use of models: `beeuni_cost` and `provider_cost`."}
        beeuni_cost: {type: number, description: Use of models that Beeuni bills.}
        provider_cost: {type: number, description: Spent on your own keys.}
        compute_cost: {type: number, description: Billed time of the sandbox.}
        billed_cost: {type: number, description: "What Beeuni bills: `beeuni_cost` and `compute_cost`."}
        request_count: {type: integer, description: Requests to models.}
        error_count: {type: integer, description: Those that failed.}
        input_tokens: {type: integer, description: Tokens read.}
        output_tokens: {type: integer, description: Tokens written.}
        cached_tokens: {type: integer, description: Tokens read from the cache.}
        cache_write_tokens: {type: integer, description: Tokens written to the cache.}

    UsageRow:
      description: What one session has used.
      allOf: [$ref: "#/components/schemas/UsageTotals", type: object]
      required: [session_id]
      properties:
        session_id: {type: string, description: The session.}
        parent_session_id: {type: [string, "null"], description: The session that spawned it.}
        depth: {type: integer, description: How far below the session that was asked about it is.}
        title: {type: [string, "null"], description: Its name.}
        agent_name: {type: [string, "null"], description: Its agent.}
        status: {type: string, description: Its status.}
        created_at: {type: string, format: date-time, description: When it was created.}

    VoiceTranscript:
      description: What was said in a voice call.
      type: object
      required: [turns, cursor]
      properties:
        turns: {type: array, items: {$ref: "#/components/schemas/VoiceTurn"}, description: Oldest first.}
        cursor: {type: integer, description: Pass it back to read only later turns.}
        session_id: {type: string, description: The session.}
        call_id: {type: [string, "null"], description: The call.}
        live: {type: boolean, description: Whether the call goes on.}
        count: {type: integer, description: How many turns this holds.}

    VoiceTurn:
      description: A spoken turn, or a call of `ask_beeuni` or `run_command`.
      type: object
      required: [cursor, role, text]
      properties:
        cursor: {type: integer, description: Its place.}
        role: {type: string, enum: [user, agent, tool], description: Who or what it came from.}
        text: {type: string, description: What was said or done.}
        speaker: {type: [string, "null"], description: "The speaker, or the tool."}
        at: {type: string, format: date-time, description: When.}

    Audit:
      description: The log of an agent's actions.
      type: object
      required: [actions]
      properties:
        actions: {type: array, items: {$ref: "#/components/schemas/AuditAction"}, description: Newest first.}
        events: {type: array, items: {$ref: "#/components/schemas/AuditEvent"}, description: Oldest first.}
        next_cursor: {type: [string, "null"], description: Asks for later events.}
        session_id: {type: string, description: The session.}
        agent: {type: [string, "null"], description: Its agent.}
        audit_access: {type: boolean, description: False if the plan lacks the log. Then only pending approvals are listed.}
        count: {type: integer, description: How many actions this holds.}

    AuditAction:
      description: Something that the agent did through a connector.
      type: object
      required: [execution_id, action, status]
      properties:
        execution_id: {type: string, description: Its id.}
        action: {type: string, description: What was done.}
        status: {type: string, enum: [ok, error, denied, pending_approval], description: How it ended.}
        risk: {type: [string, "null"], description: "`read`, `write` or `destructive`."}
        connector_id: {type: [string, "null"], description: The connector's id.}
        connector: {type: [string, "null"], description: The connector's name.}
        acted_by: {type: [string, "null"], description: The user on whose behalf it ran.}
        acted_by_email: {type: [string, "null"], description: That user's address.}
        resolved_by: {type: [string, "null"], description: The user who approved or denied it.}
        resolved_by_email: {type: [string, "null"], description: That user's address.}
        approval_url: {type: [string, "null"], description: Where to approve it.}
        result_summary: {anyOf: [$ref: "#/components/schemas/JsonObject", type: "null"], description: Its result in brief.}
        at: {type: string, format: date-time, description: When.}
        resolved_at: {type: [string, "null"], format: date-time, description: When it was approved or denied.}

    AuditEvent:
      description: Something that happened to the session.
      type: object
      required: [event_id, action]
      properties:
        event_id: {type: string, description: Its id.}
        action: {type: string, description: What happened.}
        occurred_at: {type: string, format: date-time, description: When.}
        outcome: {type: [string, "null"], description: "`success`, `failure`, `denied` or `pending`."}
        actor_type: {type: [string, "null"], description: The kind of actor.}
        actor_user_id: {type: [string, "null"], description: The user who acted.}
        resource_type: {type: [string, "null"], description: The kind of thing acted on.}
        resource_id: {type: [string, "null"], description: That thing's id.}

    ModelUsage:
      description: Which models answered in a session.
      type: object
      required: [billed_cost, turns]
      properties:
        billed_cost: {type: number, description: In US dollars.}
        turns: {$ref: "#/components/schemas/TurnUsages", description: By the id of each prompt's message.}
        latest: {anyOf: [$ref: "#/components/schemas/ServedModel", type: "null"], description: The newest request. Null before any answer.}

    ServedModel:
      description: The model that answered one request.
      type: object
      required: [served_model]
      properties:
        served_model: {type: string, description: The model.}
        fallback_from: {type: [string, "null"], description: "The model that was asked for, if another answered."}
        at: {type: string, format: date-time, description: When.}

    TurnUsages:
      description: Usage by the id of each prompt's message.
      type: object
      additionalProperties: {$ref: "#/components/schemas/TurnUsage"}

    TurnUsage:
      description: The models that answered in one turn.
      type: object
      required: [served_models, billed_cost]
      properties:
        served_models: {type: array, items: {type: string}, description: The one with the most requests first.}
        billed_cost: {type: number, description: In US dollars.}
        fallback_from: {type: [string, "null"], description: "The model that was asked for, if another answered."}

    SessionCost:
      description: What a session has cost, in US dollars.
      type: object
      required: [session_id, total_cost, llm_cost, compute_cost]
      properties:
        session_id: {type: string, description: The session.}
        total_cost: {type: number, description: Models and compute together.}
        llm_cost: {type: number, description: Settled use of models.}
        compute_cost: {type: number, description: Billed time of the sandbox.}
        llm_beeuni_cost: {type: number, description: Equals `llm_cost`.}
        llm_provider_cost: {type: number, description: "Spent on your own keys, and outside the total."}
        compute_seconds: {type: number, description: How long the sandbox ran.}
        project_id: {type: string, description: Its project.}
        project_name: {type: string, description: That project's name.}
        status: {$ref: "#/components/schemas/SessionStatus", description: The session's status.}
        owner_id: {type: [string, "null"], description: Its owner.}
        owner_name: {type: [string, "null"], description: The owner's name.}
        request_count: {type: integer, description: Requests to models.}
        error_count: {type: integer, description: Those that failed.}
        model_count: {type: integer, description: Models used.}
        input_tokens: {type: integer, description: Tokens read.}
        output_tokens: {type: integer, description: Tokens written.}
        cached_tokens: {type: integer, description: Tokens read from the cache.}
        cache_write_tokens: {type: integer, description: Tokens written to the cache.}
        model_usage: {type: array, items: {$ref: "#/components/schemas/ModelCost"}, description: By model.}
        ledger_entries: {type: array, items: {$ref: "#/components/schemas/LedgerEntry"}, description: Each charge.}
        created_at: {type: string, format: date-time, description: When it was created.}
        updated_at: {type: string, format: date-time, description: When it last changed.}
        last_activity_at: {type: [string, "null"], format: date-time, description: When it was last used.}

    ModelCost:
      description: What one model has cost.
      type: object
      required: [provider, model, cost]
      properties:
        provider: {type: string, description: The provider.}
        model: {type: string, description: The model.}
        cost: {type: number, description: In US dollars.}
        request_count: {type: integer, description: Requests.}
        error_count: {type: integer, description: Those that failed.}
        input_tokens: {type: integer, description: Tokens read.}
        output_tokens: {type: integer, description: Tokens written.}
        cached_tokens: {type: integer, description: Tokens read from the cache.}
        cache_write_tokens: {type: integer, description: Tokens written to the cache.}
        last_at: {type: string, format: date-time, description: The newest request.}

    LedgerEntry:
      description: One charge.
      anyOf:
        - $ref: "#/components/schemas/LlmCharge"
        - $ref: "#/components/schemas/ComputeCharge"
        - $ref: "#/components/schemas/UnknownCharge"

    LlmCharge:
      description: The charge for one request to a model.
      type: object
      required: [kind, id, cost]
      properties:
        kind: {const: llm, description: The tag.}
        id: {type: string, description: Its id.}
        cost: {type: number, description: In US dollars.}
        provider: {type: string, description: The provider.}
        model: {type: string, description: The model.}
        request_id: {type: string, description: The request.}
        status: {type: integer, description: The provider's HTTP status.}
        ok: {type: boolean, description: Whether it succeeded.}
        input_tokens: {type: integer, description: Tokens read.}
        output_tokens: {type: integer, description: Tokens written.}
        cached_tokens: {type: integer, description: Tokens read from the cache.}
        cache_write_tokens: {type: integer, description: Tokens written to the cache.}
        occurred_at: {type: string, format: date-time, description: When.}

    ComputeCharge:
      description: The charge for one run of the sandbox.
      type: object
      required: [kind, id, cost]
      properties:
        kind: {const: compute, description: The tag.}
        id: {type: string, description: Its id.}
        cost: {type: number, description: In US dollars.}
        provider: {type: string, description: Who hosted it.}
        state: {type: string, description: Whether it still runs.}
        compute_seconds: {type: number, description: How long it ran.}
        cpu_cores: {type: number, description: Its cores.}
        memory_gb: {type: number, description: Its memory.}
        disk_gb: {type: number, description: Its disk.}
        gpu_count: {type: number, description: Its GPUs.}
        started_at: {type: string, format: date-time, description: When it began.}
        billed_through_at: {type: string, format: date-time, description: How far it is billed.}
        ended_at: {type: [string, "null"], format: date-time, description: When it ended.}

    UnknownCharge:
      description: A charge of a kind that this version does not know, with all its fields.
      type: object
      required: [kind]
      properties:
        kind: {type: string, description: The tag as it arrived.}

    # Configuration, scope and keys

    ConfigState:
      description: Whether a session runs the latest configuration.
      type: object
      properties:
        stale: {type: [boolean, "null"], description: "Null if the server could not tell, which is not the same as false."}
        base_ref: {type: string, description: The branch that the configuration comes from.}
        running_etag: {type: [string, "null"], description: The version that runs.}
        latest_etag: {type: [string, "null"], description: The newest version.}
        commit_sha: {type: [string, "null"], description: The newest version's commit.}
        sandbox_reachable: {type: boolean, description: Whether the sandbox answered.}
        release: {$ref: "#/components/schemas/ConfigRelease", description: The release. Older servers omit it.}

    ConfigRelease:
      description: The release of the configuration that a session runs.
      type: object
      properties:
        mode: {type: string, description: "`follow-base`."}
        source: {type: string, enum: [release, image-default], description: Where it came from.}
        proven: {type: boolean, description: Whether it has passed validation.}
        running_release_id: {type: [string, "null"], description: The release that runs.}
        desired_release_id: {type: [string, "null"], description: The release that should.}
        failed_release_id: {type: [string, "null"], description: The release that failed.}
        fallback_reason: {type: [string, "null"], description: "Set if the desired release failed, so that another runs."}

    ReloadRequest:
      description: How to reload.
      type: object
      additionalProperties: false
      properties:
        refresh_repo: {type: boolean, description: Whether to fast-forward the workspace. True by default.}
        force: {type: boolean, description: Whether to end a running turn. False by default.}

    ReloadResult:
      description: What a reload did.
      type: object
      required: [applied]
      properties:
        applied: {type: boolean, description: Whether the runtime took the configuration.}
        detail: {type: string, description: "What happened to the configuration and the workspace, in prose."}
        workspace_checkout: {type: string, enum: [updated, already-current, not-requested, refused], description: What happened to the workspace.}
        repo_refreshed: {type: boolean, description: Whether the workspace moved.}
        previous_etag: {type: [string, "null"], description: The version before.}
        etag: {type: [string, "null"], description: The version now.}
        commit_sha: {type: [string, "null"], description: Its commit.}
        reason: {type: string, description: Why it was not applied.}
        turn_ended: {type: [boolean, "null"], description: Whether a turn was cut off.}
        release: {$ref: "#/components/schemas/ConfigRelease", description: The release. Older servers omit it.}

    ReloadEvent:
      description: A frame of a streamed reload.
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [phase, done, error], description: Its kind.}
        phase: {type: string, enum: [checking-session, refreshing-workspace, compiling-config, applying-config, confirming-config], description: The phase that begins.}
        result: {$ref: "#/components/schemas/ReloadResult", description: With `done`.}
        error: {type: string, description: "With `error`: the cause, in prose."}
        code: {type: string, description: "With `error`: a code for programs."}
        status: {type: integer, description: "With `error`: the HTTP status that it stands for."}
        reason: {type: string, description: "With `error`: a finer cause."}

    ModelChange:
      description: A model to store.
      type: object
      additionalProperties: false
      required: [model, opencode_model]
      properties:
        model: {type: string, description: As `provider/model`.}
        opencode_model: {type: string, description: "The same again, for older servers."}

    ModelChanged:
      description: A model that was stored.
      type: object
      required: [applied_live]
      properties:
        applied_live: {type: boolean, description: False if it applies from the next start.}
        model: {type: string, description: The stored model.}
        opencode_model: {type: string, description: The older name of `model`.}
        push_failed: {type: boolean, description: True if the live runtime still uses the old model.}
        detail: {type: string, description: "What happened, in prose."}

    ConnectorBinding:
      description: The connection behind a connector's alias.
      type: object
      required: [connection_id]
      properties:
        connection_id: {type: string, description: The connection.}

    ConnectorBindings:
      description: Connections by alias, at most 64.
      type: object
      additionalProperties: {$ref: "#/components/schemas/ConnectorBinding"}

    Scope:
      description: The secrets and connectors that a session may use.
      type: object
      required: [connector_bindings, connector_bindings_configured]
      properties:
        connector_bindings: {$ref: "#/components/schemas/ConnectorBindings", description: "As resolved, whether set or inherited."}
        connector_bindings_configured: {type: boolean, description: False if they are the project's defaults.}
        secrets_allowlist: {type: [array, "null"], items: {type: string}, description: Null means the agent's grant.}
        connector_bindings_inherit_unbound: {type: boolean, description: Whether other aliases take the project's defaults.}
        added_secrets: {type: array, items: {type: string}, description: What this change added.}
        dropped_secrets: {type: array, items: {type: string}, description: What this change took away.}
        dropped_bindings: {type: array, items: {type: string}, description: The aliases that this change took away.}
        retroactive: {type: boolean, description: "False if secrets were narrowed, since the agent may have seen them."}
        detail: {type: string, description: "What happened, in prose."}
        applied_live: {type: boolean, description: Whether the live runtime has the change.}
        push_failed: {type: boolean, description: True if it is stored and did not reach the runtime.}
        push_reason: {type: string, description: Why it did not.}

    ScopeChange:
      description: A new scope. A field that is left out stays, null inherits, and an empty value allows nothing.
      type: object
      additionalProperties: false
      properties:
        secrets: {type: [array, "null"], items: {type: string}, description: At most 128 names of project secrets.}
        connector_bindings: {anyOf: [$ref: "#/components/schemas/ConnectorBindings", type: "null"], description: An alias that is not named is denied.}

    SecretIdsByProvider:
      description: Ids of secrets, by model provider.
      type: object
      additionalProperties: {type: array, items: {type: string}}

    SecretPool:
      description: The keys that a session uses for one provider. After a 429 the next is tried.
      type: object
      required: [provider_id, secret_ids, configured]
      properties:
        provider_id: {type: string, description: The provider.}
        secret_ids: {type: array, items: {type: string}, description: The keys.}
        configured: {type: boolean, description: False if the project's default applies.}

    SecretPools:
      description: A session's pools of keys.
      type: object
      required: [pools, can_edit]
      properties:
        pools: {type: array, items: {$ref: "#/components/schemas/SecretPool"}, description: The configured pools.}
        can_edit: {type: boolean, description: Whether the caller may change them.}

    SecretPoolChange:
      description: The keys for one provider.
      type: object
      additionalProperties: false
      required: [secret_ids]
      properties:
        secret_ids: {type: [array, "null"], items: {type: string}, description: At most 10. Null restores the project's default.}

    SecretCreate:
      description: A provider's key to store.
      type: object
      additionalProperties: false
      required: [label, provider_id, name, value, consumer, strategy]
      properties:
        label: {type: string, description: "A display name, of up to 100 characters."}
        provider_id: {type: string, description: The provider.}
        name: {type: string, description: "The provider's own variable, such as `ANTHROPIC_API_KEY`."}
        value: {type: string, format: password, description: "The key, of up to 65,536 characters."}
        consumer: {const: llm_gateway, description: What uses it.}
        strategy: {const: broker, description: How it is delivered.}
        project_id: {type: string, description: The project that it is for. Default is the whole account.}
        access_mode: {type: string, enum: [project, members], description: Who may use it. Only with `project_id`; `project` by default.}
        user_ids: {type: array, items: {type: string}, description: "With `members`: who they are."}

    SecretAccess:
      description: Who may use a secret.
      type: object
      additionalProperties: false
      required: [mode, user_ids]
      properties:
        mode: {type: string, enum: [project, members], description: "Everyone in the project, or only `user_ids`."}
        user_ids: {type: array, items: {type: string}, description: At most 200.}

    Secret:
      description: A stored key, without its value.
      type: object
      required: [secret_id, label, name]
      properties:
        secret_id: {type: string, description: Its id.}
        label: {type: string, description: Its display name.}
        name: {type: string, description: The provider's variable.}
        account_id: {type: string, description: Its account.}
        project_id: {type: [string, "null"], description: Its project.}
        provider_id: {type: [string, "null"], description: Its provider.}
        consumer: {type: string, description: What uses it.}
        strategy: {type: string, description: How it is delivered.}
        access_mode: {type: string, enum: [project, members], description: Who may use it.}
        granted_user_ids: {type: array, items: {type: string}, description: "With `members`: who they are."}
        active: {type: boolean, description: Whether it is in service.}
        can_use: {type: boolean, description: Whether the caller may use it.}
        cooldown_until: {type: [string, "null"], format: date-time, description: When it is tried again after a 429.}
        created_by: {type: string, description: Who stored it.}
        created_at: {type: string, format: date-time, description: When it was stored.}
        updated_at: {type: string, format: date-time, description: When it last changed.}

    SecretList:
      description: An account's secrets.
      type: object
      required: [secrets]
      properties:
        secrets: {type: array, items: {$ref: "#/components/schemas/Secret"}, description: The secrets.}

    # People and sharing

    SharingChange:
      description: Who in the project is to see a session.
      type: object
      additionalProperties: false
      required: [mode]
      properties:
        mode: {type: string, enum: [private, project, members], description: "Its owner, everyone, or those named."}
        memberIds: {type: array, items: {type: string}, description: "With `members`: users."}
        groupIds: {type: array, items: {type: string}, description: "With `members`: groups."}

    Sharing:
      description: Who in the project sees a session.
      type: object
      required: [mode]
      properties:
        mode: {type: string, enum: [private, project, members], description: "Its owner, everyone, or those named."}
        ownerId: {type: string, description: "With `private`: the owner."}
        memberIds: {type: array, items: {type: string}, description: "With `members`: users."}
        groupIds: {type: array, items: {type: string}, description: "With `members`: groups."}

    Participants:
      description: Who has access to a session now.
      type: object
      required: [participants, total, multi_user]
      properties:
        participants: {type: array, items: {$ref: "#/components/schemas/Participant"}, description: "The owner first, at most 20."}
        total: {type: integer, description: How many there are in all.}
        multi_user: {type: boolean, description: Whether there are two or more.}

    Participant:
      description: A person with access to a session.
      type: object
      required: [user_id]
      properties:
        user_id: {type: string, description: The user.}
        name: {type: [string, "null"], description: Their name.}
        email: {type: [string, "null"], description: Their address.}
        avatar_url: {type: [string, "null"], description: Their picture.}
        is_viewer: {type: boolean, description: Whether this is the caller.}

    MessageAuthors:
      description: Who sent a session's prompts.
      type: object
      required: [authors]
      properties:
        authors: {$ref: "#/components/schemas/AuthorsByMessage", description: By the id of each prompt's message.}
        initial_author: {anyOf: [$ref: "#/components/schemas/Author", type: "null"], description: "For a spawned session with a first prompt, its parent."}

    AuthorsByMessage:
      description: Authors by message id.
      type: object
      additionalProperties: {$ref: "#/components/schemas/Author"}

    Author:
      description: The person or session that sent a prompt.
      type: object
      required: [kind]
      properties:
        kind: {type: string, enum: [member, session], description: Which of the two.}
        name: {type: [string, "null"], description: "The person's name, or the session's title."}
        user_id: {type: string, description: "For a member: the user."}
        email: {type: [string, "null"], description: "For a member: their address."}
        avatar_url: {type: [string, "null"], description: "For a member: their picture."}
        session_id: {type: string, description: "For a session: its id."}
        agent: {type: string, description: "For a session: its agent, if it names one."}

    Watch:
      description: Whether the caller is notified about a session.
      type: object
      required: [watching]
      properties:
        watching: {type: boolean, description: False mutes it.}

    PresenceReport:
      description: Whether a person has a session open in one tab.
      type: object
      additionalProperties: false
      required: [tab_id, active]
      properties:
        tab_id: {type: string, description: A UUID for the tab.}
        active: {type: boolean, description: False when they leave.}
        alerts: {type: boolean, description: "Whether the tab shows alerts itself, which holds back those to their phone."}

    Presence:
      description: The reply to a report of presence.
      type: object
      required: [ok]
      properties:
        ok: {type: boolean, description: Whether it was taken.}
        awake_until: {type: [string, "null"], format: date-time, description: How long the sandbox stays awake for it.}
        awake_cap_at: {type: [string, "null"], format: date-time, description: The latest that presence can keep it awake.}

    ShareCreate:
      description: A public link to make. Name one target.
      type: object
      additionalProperties: false
      properties:
        transcript: {type: boolean, description: "Share the conversation, read-only."}
        file: {$ref: "#/components/schemas/SharedFile", description: Share a file.}
        preview: {$ref: "#/components/schemas/SharedPreview", description: Share a port.}
        preview_id: {type: string, description: Share one of the listed previews.}
        label: {type: string, description: A display name.}
        expires_at: {type: string, format: date-time, description: When it stops working. Default is never.}
        mode: {type: string, enum: [view, interactive], description: "For a preview: whether visitors may write to it."}

    SharedFile:
      description: A file to share.
      type: object
      additionalProperties: false
      required: [path]
      properties:
        path: {type: string, description: Its path in the sandbox.}

    SharedPreview:
      description: A port to share.
      type: object
      additionalProperties: false
      required: [port]
      properties:
        port: {type: integer, description: "The port. 22, 8000 and some others are refused."}
        path: {type: string, description: The page to open.}

    Share:
      description: A public link. Anyone who has its id, token or URL can use it.
      type: object
      required: [share_id, resource_type, created_at]
      properties:
        share_id: {type: string, format: password, description: Its id.}
        resource_type: {type: string, enum: [preview, file, transcript], description: What it shows.}
        created_at: {type: string, format: date-time, description: When it was made.}
        public_token: {type: string, format: password, description: The token for the anonymous read.}
        public_url: {type: [string, "null"], format: password, description: The link.}
        public_path: {type: string, format: password, description: The link's path.}
        proxy_path: {type: string, format: password, description: The path that serves its content.}
        session_id: {type: string, description: Its session.}
        project_id: {type: string, description: Its project.}
        label: {type: string, description: Its display name.}
        path: {type: string, description: The page that it opens.}
        port: {type: [integer, "null"], description: The port of a preview.}
        file_path: {type: [string, "null"], description: The path of a file.}
        mode: {type: string, enum: [view, interactive], description: Whether visitors may write to a preview.}
        allow_websocket: {type: boolean, description: Whether it passes WebSockets.}
        expires_at: {type: [string, "null"], format: date-time, description: When it stops working.}
        revoked_at: {type: [string, "null"], format: date-time, description: When it was revoked.}
        updated_at: {type: string, format: date-time, description: When it last changed.}

    ShareReply:
      description: One public link.
      type: object
      required: [share]
      properties:
        share: {$ref: "#/components/schemas/Share", description: The link.}

    ShareList:
      description: A session's public links.
      type: object
      required: [shares]
      properties:
        shares: {type: array, items: {$ref: "#/components/schemas/Share"}, description: Newest first.}

    Preview:
      description: A port that may serve a preview.
      type: object
      required: [id, port]
      properties:
        id: {type: string, description: Its id.}
        port: {type: integer, description: The port.}
        label: {type: string, description: Its display name.}
        path: {type: string, description: The page to open.}
        source: {type: string, description: How the server knows of it.}
        status: {type: string, enum: [online, offline, unknown], description: Whether something listens.}

    PreviewList:
      description: The ports that may serve a preview.
      type: object
      required: [candidates]
      properties:
        candidates: {type: array, items: {$ref: "#/components/schemas/Preview"}, description: The ports.}

    ProxyConfig:
      description: How a deployment addresses previews.
      type: object
      properties:
        preview_url_template: {type: [string, "null"], description: "An origin with `{port}` and `{sandbox}` in it."}

    # Change requests

    ChangeRequest:
      description: A proposal to merge one branch of the project into another.
      type: object
      required: [cr_id, number, title, status, base_ref, head_ref]
      properties:
        cr_id: {type: string, description: Its id.}
        number: {type: integer, description: Its number in the project.}
        title: {type: string, description: A line that names the change.}
        description: {type: [string, "null"], description: More about it.}
        status: {type: string, enum: [open, merged, closed], description: What has become of it.}
        base_ref: {type: string, description: The branch to merge into.}
        head_ref: {type: string, description: The branch with the change.}
        base_commit_sha: {type: [string, "null"], description: The commit of `base_ref`.}
        head_commit_sha: {type: [string, "null"], description: The commit of `head_ref`.}
        merge_commit_sha: {type: [string, "null"], description: The commit that the merge made the base's newest.}
        origin_session_id: {type: [string, "null"], description: The session that opened it.}
        created_at: {type: string, format: date-time, description: When it was opened.}

    ChangeRequestCreate:
      description: A new change request.
      type: object
      additionalProperties: false
      required: [title, head_ref]
      properties:
        title: {type: string, description: A line that names the change.}
        head_ref: {type: string, description: The pushed branch with the change.}
        description: {type: string, description: More about it.}
        base_ref: {type: string, description: "The branch to merge into. Default is the session's base, or else the project's."}
        session_id: {type: string, description: The session that opens it.}

    ChangeRequestReply:
      description: One change request.
      type: object
      required: [change_request]
      properties:
        change_request: {$ref: "#/components/schemas/ChangeRequest"}

    ChangeRequestPage:
      description: A page of change requests.
      type: object
      required: [change_requests]
      properties:
        change_requests: {type: array, items: {$ref: "#/components/schemas/ChangeRequest"}, description: Newest first.}
        next_cursor: {type: [string, "null"], description: Asks for the next page.}

    ChangeRequestDiff:
      description: What a change request would change.
      type: object
      required: [files]
      properties:
        files: {type: array, items: {$ref: "#/components/schemas/ChangedFile"}, description: The files.}
        patch: {type: string, description: The whole patch.}
        patch_truncated: {type: boolean, description: True if the patch was too large to send.}
        files_changed: {type: integer, description: How many files.}
        additions: {type: integer, description: Lines added in all.}
        deletions: {type: integer, description: Lines removed in all.}
        base_sha: {type: string, description: The commit of the base branch.}
        head_sha: {type: string, description: The commit of the branch with the change.}
        merge_base: {type: [string, "null"], description: The newest commit that both have.}

    ChangedFile:
      description: One file of a change request.
      type: object
      required: [path, status]
      properties:
        path: {type: string, description: Its path in the repository.}
        old_path: {type: [string, "null"], description: Its path before a move.}
        status: {type: string, description: "Such as `added`, `modified` or `deleted`."}
        additions: {type: integer, description: Lines added.}
        deletions: {type: integer, description: Lines removed.}

    MergeRequest:
      description: How to merge.
      type: object
      additionalProperties: false
      properties:
        message: {type: string, description: The message of the merge commit.}

    # Reminders

    ReminderCreate:
      description: "A prompt to schedule: once, with `at` or `in`; or repeatedly, with `every` or `cron`."
      type: object
      additionalProperties: false
      required: [prompt]
      properties:
        prompt: {type: string, description: "Up to 10,000 characters."}
        name: {type: string, description: Up to 120 characters.}
        at: {type: string, format: date-time, description: When it first fires.}
        in: {type: integer, description: "Seconds until it first fires, 366 days at most."}
        every: {type: integer, description: "Seconds between firings, from 5 minutes to 366 days."}
        cron: {type: string, description: A cron expression.}
        timezone: {type: string, description: The zone of `cron`. UTC by default.}

    ReminderUpdate:
      description: Whether a reminder is to fire.
      type: object
      additionalProperties: false
      required: [enabled]
      properties:
        enabled: {type: boolean, description: False pauses it.}

    Reminder:
      description: A scheduled prompt.
      type: object
      required: [id, prompt, state]
      properties:
        id: {type: string, description: Its id.}
        prompt: {type: string, description: What it sends.}
        state: {type: string, enum: [active, paused, done], description: Whether it will fire.}
        session_id: {type: [string, "null"], description: Its session.}
        name: {type: [string, "null"], description: Its display name.}
        every: {type: [string, "null"], description: "Its period, such as `30m`."}
        every_seconds: {type: [integer, "null"], description: Its period in seconds.}
        cron: {type: [string, "null"], description: Its cron expression.}
        timezone: {type: string, description: The zone of `cron`.}
        at: {type: [string, "null"], format: date-time, description: When it first fires.}
        next_fire_at: {type: [string, "null"], format: date-time, description: When it next fires.}
        last_fired_at: {type: [string, "null"], format: date-time, description: When it last fired.}
        last_status: {type: [string, "null"], description: How that went.}
        last_error: {type: [string, "null"], description: Why that failed.}
        created_by: {type: [string, "null"], description: Who made it.}
        created_at: {type: [string, "null"], format: date-time, description: When it was made.}

    ReminderList:
      description: A session's reminders.
      type: object
      required: [reminders]
      properties:
        reminders: {type: array, items: {$ref: "#/components/schemas/Reminder"}, description: Oldest first.}
