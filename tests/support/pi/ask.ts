// Has the host decide on every tool call, those of a codemode script included.
import { createBashToolDefinition } from "@earendil-works/pi-coding-agent";

export default function (pi) {
  // On the service a step's calls run one after another. One such tool in a step does that to all of them.
  pi.registerTool({ ...createBashToolDefinition(process.cwd()), executionMode: "sequential" });

  pi.on("tool_call", async (event, context) => {
    const call = { name: event.toolName, arguments: event.input, callID: event.parentToolCallId ?? event.toolCallId };
    const isAllowed = await context.ui.confirm("Allow this call?", JSON.stringify(call));
    return isAllowed ? undefined : { block: true, reason: "The user rejected this tool call." };
  });
}
