"""A Firefox or WebKit window, driven with real keys and clicks. Every step waits for the page."""

from tests.webdrivers import eventually

ENTER, ESCAPE, TAB, SHIFT, UP = "\ue007", "\ue00c", "\ue004", "\ue008", "\ue013"

# The middle of an element, once it has stopped moving and nothing covers it.
TARGET = """
const element = document.querySelector(arguments[0]);
if (!element || document.readyState !== "complete") return null;
element.scrollIntoView({ block: "nearest" });
const box = element.getBoundingClientRect();
const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
const moving = element.closest(".panel, .result")?.getAnimations().length;
return !moving && element.contains(document.elementFromPoint(x, y)) && { x, y };
"""


class Window:
    def __init__(self, send, origin):
        self.send = send
        self.origin = origin

    def resize(self, width, height):
        """Give the page this much room."""
        self.send("SetWindowRect", width=width, height=height)
        self.wait(f"innerWidth === {width}")
        toolbars = height - self.evaluate("innerHeight")
        self.send("SetWindowRect", width=width, height=height + toolbars)
        self.wait(f"innerHeight === {height}")

    def go(self, path):
        """WebKit's driver may answer before the page's scripts have run."""
        self.send("Navigate", url=self.origin + path)
        self.wait("document.readyState === 'complete'")

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return {expression}", args=arguments)

    def wait(self, expression, *arguments):
        return eventually(lambda: self.evaluate(expression, *arguments), (expression, *arguments))

    def see(self, selector):
        self.wait("document.querySelector(arguments[0])?.getClientRects().length", selector)

    def see_focus(self, selector):
        """With no window manager WebKit is never the active window, so `:focus` never matches."""
        self.wait("document.activeElement.matches(arguments[0])", selector)

    def _act(self, kind, actions):
        self.send("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def click(self, selector):
        place = eventually(
            lambda: self.send("ExecuteScript", script=TARGET, args=[selector]), selector
        )
        press = [{"type": name, "button": 0} for name in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "duration": 0, **place}, *press])

    def type(self, keys, holding=""):
        strokes = [(name, key) for key in keys for name in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        self._act("key", [{"type": name, "value": key} for name, key in strokes])
