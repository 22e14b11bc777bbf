"""Starting Firefox and WebKit, which Playwright can drive only in builds of its own.

Both take WebDriver's commands: Firefox over its Marionette socket, and WebKit over HTTP. Each
`start_` function yields a `send(command, **parameters)` that returns the command's value.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

PATIENCE = 30  # Seconds.

# Marionette's name for each command, and its path over HTTP.
PATHS = {
    "Navigate": "url",
    "Back": "back",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}

FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # Any free port.
    # No name but localhost resolves, whatever the switches below leave running.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.unified": False,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}
# The browsers' own toolbars would keep their windows wider than a phone.
FIREFOX_STYLES = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"
GTK_STYLES = "* { min-width: 0; margin: 0; padding: 0; border: 0; font-size: 1px }"


class Refused(Exception):
    """The browser could not carry out a command."""


def _firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def missing():
    """The remedy for each browser that is not installed."""
    remedies = {}
    if not _firefox():
        remedies["Firefox"] = "apt install firefox-esr"
    if not all(map(shutil.which, ["WebKitWebDriver", "xvfb-run", "xauth"])):
        remedies["WebKit"] = "apt install webkit2gtk-driver xvfb xauth"
    return remedies


def eventually(attempt, what):
    """The first true result of `attempt`. It may fail while a browser starts or changes page."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except (ConnectionRefusedError, FileNotFoundError, Refused) as error:
            last = error
        time.sleep(0.03)
    raise AssertionError(f"Waited in vain for {what}: {last!r}")


@contextmanager
def _running(command, home, **variables):
    """Runs it in a home of its own, and ends it with all its children."""
    inherited = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
    environment = inherited | {"HOME": str(home), "TMPDIR": str(home)} | variables
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)


@contextmanager
def start_firefox(home):
    profile = home / "profile"
    (profile / "chrome").mkdir(parents=True)
    (profile / "chrome/userChrome.css").write_text(FIREFOX_STYLES)
    lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [_firefox(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    # Firefox heeds services.settings.server only with the first of these.
    with _running(command, home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1", MOZ_CRASHREPORTER_DISABLE="1"):
        port = eventually((profile / "MarionetteActivePort").read_text, "Firefox to start")
        with socket.create_connection(("127.0.0.1", int(port)), 2 * PATIENCE) as connection:
            yield _marionette(connection)


def _marionette(connection):
    """A message is its length, a colon, and JSON."""
    replies = connection.makefile("rb")

    def receive():
        length = b""
        while (digit := replies.read(1)).isdigit():
            length += digit
        return json.loads(replies.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        connection.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = receive()
        if error:
            raise Refused(error["message"])
        return result.get("value")

    receive()  # The greeting.
    send("NewSession")
    return send


@contextmanager
def start_webkit(home):
    """WebKitGTK's test browser has no telemetry, updates or background requests to switch off."""
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text(GTK_STYLES)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def call(method, path, parameters, timeout=2 * PATIENCE):
        with closing(HTTPConnection("127.0.0.1", port, timeout=timeout)) as connection:
            connection.request(method, path, json.dumps(parameters) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise Refused(value)
        return value

    def send(command, **parameters):
        request = "POST", f"/session/{session}/{PATHS[command]}", parameters
        if command == "ExecuteScript":
            # A script gets no answer if its page is left meanwhile, so it must be repeatable.
            for timeout in (2, 5):
                with suppress(TimeoutError):
                    return call(*request, timeout)
        return call(*request)

    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24"]
    command += ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with _running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1"):
        eventually(lambda: call("GET", "/status", None), "WebKit's driver to start")
        session = call("POST", "/session", {"capabilities": {}})["sessionId"]
        yield send
