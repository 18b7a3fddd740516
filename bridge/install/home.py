"""What installing leaves in the sidecar's home: its settings, and a note of the wiki that it serves."""

import re
import secrets
from importlib.resources import files
from pathlib import Path

import tomlkit
from pydantic import SecretStr, ValidationError

from footpath.bridge.install.files import give_like, write_private
from footpath.config.errors import FootpathError
from footpath.config.settings import SETTINGS_FILE, WikiSettings

WIKI_NOTE = "wiki.txt"
BOT_PASSWORD = re.compile(r"[0-9a-w]{32,}")


def choose_login(
    known: WikiSettings, *, api_url: str, bot: str | None = None, secret: str = "", ca_file: Path | None = None
) -> WikiSettings:
    """Keeps what the sidecar already has, so that installing again does not lock it out."""
    if bot is not None and not re.fullmatch(r"[^@\x00-\x1f]+", bot):
        raise FootpathError(f"{bot!r} is not a user name. Give --bot a plain name, such as Footpath.")
    password = known.password.get_secret_value()
    try:
        return WikiSettings(
            api_url=api_url,
            user=f"{bot}@sidecar" if bot else known.user or "Footpath@sidecar",
            password=SecretStr(password if BOT_PASSWORD.fullmatch(password) else secrets.token_hex(20)),
            secret=SecretStr(secret or known.secret.get_secret_value() or secrets.token_hex(32)),
            ca_file=ca_file.absolute() if ca_file else known.ca_file,
            timeout_seconds=known.timeout_seconds,
        )
    except ValidationError as error:
        raise FootpathError(
            f"{api_url!r} is not the address of a wiki's API. Give --api-url one like https://wiki.example/w/api.php."
        ) from error


def require_own_home(home: Path, identity: str) -> None:
    """The store knows pages by id, so a second wiki in one home would get the first one's lists."""
    note = home / WIKI_NOTE
    if note.exists() and (served := note.read_text("utf-8").strip()) != identity:
        raise FootpathError(
            f"{home} is the home of the wiki {served}, not of {identity}. Give each wiki its own with FOOTPATH_HOME. "
            f"If this is the same wiki in a new place, delete {note}."
        )


def save_login(home: Path, login: WikiSettings, identity: str | None) -> None:
    """Leaves the admin's other settings and comments as they are."""
    for folder in reversed([folder for folder in (home, *home.parents) if not folder.exists()]):
        folder.mkdir(mode=0o700 if folder == home else 0o755)
        give_like(folder, folder.parent)
    path = home / SETTINGS_FILE
    start = path if path.exists() else files("footpath.config") / "footpath.sample.toml"
    document = tomlkit.parse(start.read_text("utf-8-sig"))
    wiki = document.setdefault("wiki", tomlkit.table())
    wiki["api_url"] = login.api_url
    wiki["user"] = login.user
    wiki["password"] = login.password.get_secret_value()
    wiki["secret"] = login.secret.get_secret_value()
    if login.ca_file:
        wiki["ca_file"] = str(login.ca_file)
    write_private(path, tomlkit.dumps(document))
    if identity:
        write_private(home / WIKI_NOTE, f"{identity}\n")
