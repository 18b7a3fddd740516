"""Footpath's block in LocalSettings.php. Nothing outside the block is ever changed."""

import difflib
import re
import textwrap
from dataclasses import dataclass

from footpath.bridge.install.php import php_string
from footpath.config.errors import FootpathError

NOTICE = "# The footpath command rewrites this block. Put your own settings below it."
SECRET = re.compile(r"(\$wgFootpathSecret = ')((?:[^'\\]|\\.)*)(';)")
MAIL = re.compile(r"\$wgFootpathMail = '([\w-]+)';")
# PHP's opcode cache looks for a changed file every two seconds, unless configured otherwise.
OPCACHE_SECONDS = 3
CLOSING_TAG = re.compile(r"\?>\s*\Z")


@dataclass(frozen=True)
class Block:
    """Where wikis share one settings file, each has a block under the name that `--wiki` gives it."""

    wiki: str | None = None

    def read(self, settings: str) -> str:
        start, end = self._span(settings)
        return settings[start:end]

    def secret(self, settings: str) -> str:
        found = SECRET.search(self.read(settings))
        return re.sub(r"\\([\\'])", r"\1", found[2]) if found else ""

    def mail(self, settings: str) -> str:
        found = MAIL.search(self.read(settings))
        return found[1] if found else ""

    def write(self, settings: str, php: str, wiki_id: str = "") -> str:
        """The settings with `php` as the block, or without the block if `php` is empty."""
        start, end = self._span(settings)
        block = self.enclose(php, wiki_id) if php else ""
        if block and start == end:
            block = ("\n" if settings[:start].endswith("\n") else "\n\n") + block
        if settings.partition("\n")[0].endswith("\r"):
            block = block.replace("\n", "\r\n")
        return settings[:start] + block + settings[end:]

    def enclose(self, php: str, wiki_id: str) -> str:
        """Only the database and its prefix identify a wiki both on the web and in scripts."""
        if self.wiki:
            this_wiki = """( $wgDBprefix ? "$wgDBname-$wgDBprefix" : $wgDBname )"""
            indented = textwrap.indent(php, "\t")
            php = f"if ( {this_wiki} === {php_string(wiki_id)} ) {{\n{indented}}}\n"
        return f"{self._marker('BEGIN')}\n{NOTICE}\n{php}{self._marker('END')}\n"

    def _marker(self, word: str) -> str:
        # A line break or a closing tag in the name would end the comment.
        wiki = " for " + re.sub(r"[^\w.-]", "_", self.wiki) if self.wiki else ""
        return f"# {word} Footpath{wiki}"

    def _span(self, settings: str) -> tuple[int, int]:
        begins, ends = (
            list(re.finditer(rf"^{re.escape(self._marker(word))}[ \t]*(?:\r?\n|\Z)", settings, re.MULTILINE))
            for word in ("BEGIN", "END")
        )
        if not begins and not ends:
            closing = CLOSING_TAG.search(settings)
            return (closing.start(),) * 2 if closing else (len(settings),) * 2
        if len(begins) != 1 or len(ends) != 1 or begins[0].start() > ends[0].start():
            raise FootpathError(
                f"The wiki's settings must hold `{self._marker('BEGIN')}` and `{self._marker('END')}` once each, "
                "in that order. Mend them, or delete the block."
            )
        return begins[0].start(), ends[0].end()


def loading_lines(*, load: bool = True, secret: str = "", mail: str = "") -> str:
    lines = ["wfLoadExtension( 'Footpath' );\n"] if load else []
    if secret:
        lines.append(f"$wgFootpathSecret = {php_string(secret)};\n")
    if mail:
        lines.append(f"$wgFootpathMail = {php_string(mail)};\n")
    return "".join(lines)


def show_change(name: str, before: str, after: str) -> str:
    """A unified diff that is safe to paste: the secret is hidden, and no context lines show other keys."""
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), name, name, n=0, lineterm="")
    return SECRET.sub(r"\1(hidden)\3", "\n".join(lines))
