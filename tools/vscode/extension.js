const vscode = require("vscode");
const { CloseAction, LanguageClient } = require("vscode-languageclient/node");

const SETTING = "rorocube.roro";

/** The library raises several pop-ups for one failed start, and none of them names the setting. */
class Client extends LanguageClient {
  started = false;

  /** @type {LanguageClient["error"]} */
  error(message, data, showNotification) {
    super.error(message, data, this.started ? showNotification : false);
  }
}

/** @type {Client | undefined} */
let client;

// Starts and stops take turns, so that quick changes to the setting never leave two servers running.
let turn = Promise.resolve();

/** @param {vscode.OutputChannel} outputChannel */
async function start(outputChannel) {
  const command = vscode.workspace.getConfiguration().get(SETTING, "").trim() || "roro";
  /** @type {(error: unknown) => void} */
  let fail = () => {};
  /** @type {Promise<never>} */
  const failed = new Promise((_, reject) => (fail = reject));
  /** @type {Client} */
  const next = new Client(
    "rorocube",
    "ROROCUBE",
    // No `transport`: stdio is the default, and naming it would add a `--stdio` argument.
    { command, args: ["lsp"], options: { shell: false } },
    {
      documentSelector: [{ scheme: "file", language: "ron" }],
      outputChannel,
      initializationFailedHandler: (error) => {
        fail(error);
        return false;
      },
      errorHandler: {
        error: (...details) => usual.error(...details),
        // Only a server that once worked is worth starting again.
        closed: () => {
          if (next.started) return usual.closed();
          fail(new Error("it stopped before answering"));
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    },
  );
  const usual = next.createDefaultErrorHandler();
  try {
    // The library's promise may never settle if the program exits at once.
    await Promise.race([next.start(), failed]);
    next.started = true;
    client = next;
  } catch (error) {
    void vscode.window.showErrorMessage(
      `ROROCUBE could not start "${command} lsp". Set "${SETTING}" to the path of the roro program. ` +
        `(${error instanceof Error ? error.message : error})`,
    );
  }
}

async function stop() {
  const old = client;
  client = undefined;
  // A server that has crashed or hung must not keep the next one from starting.
  await old?.dispose().catch(() => {});
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  // Shared by every client, so that restarts do not pile up channels.
  const output = vscode.window.createOutputChannel("ROROCUBE");
  const restart = () => {
    turn = turn
      .then(stop)
      .then(() => start(output))
      .catch((error) => output.appendLine(String(error)));
  };
  context.subscriptions.push(
    output,
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) restart();
    }),
  );
  restart();
}

function deactivate() {
  return turn.then(stop);
}

module.exports = { activate, deactivate };
