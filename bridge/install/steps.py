"""What to do by hand, for a wiki that is read-only, in a container or on another host."""

import shlex
import textwrap
from pathlib import Path

from footpath.bridge.install import extension_folder
from footpath.bridge.install.files import give_like, write_private
from footpath.bridge.install.home import save_login
from footpath.bridge.install.installation import MAIL_PLANS, bot_lines
from footpath.bridge.install.local_settings import Block, loading_lines
from footpath.bridge.install.removal import remnant_lines
from footpath.config.settings import SETTINGS_FILE, WikiSettings


def prepare_installation(home: Path, login: WikiSettings, wiki: str | None, mail: str) -> str:
    """Writes the sidecar's settings and the files that the wiki needs, and returns the steps. Prints no secret."""
    save_login(home, login, identity=None)
    kit = home / "for-the-wiki"
    kit.mkdir(exist_ok=True)
    give_like(kit, home)
    with extension_folder.replacing(kit / "Footpath"):
        lines = loading_lines(secret=login.secret.get_secret_value(), mail=mail)
        write_private(kit / "settings.txt", Block().enclose(lines, ""))
        write_private(kit / "bot.txt", bot_lines(login))
    option = f" {shlex.quote(f'--wiki={wiki}')}" if wiki else ""
    only = f", for the wiki {wiki} only" if wiki else ""
    address = "" if login.api_url else f"Set wiki.api_url in {home / SETTINGS_FILE} to the wiki's api.php. Then run "
    return textwrap.dedent(f"""\
        The wiki is unchanged. To install or upgrade by hand:

        1. Copy or mount {kit / "Footpath"} as extensions/Footpath in the wiki.
        2. Unless they are there, add the lines in {kit / "settings.txt"} to LocalSettings.php{only}.
        3. At once, in the wiki's folder, as the web server's account and with read-only mode off
           (in a container, after `docker exec -i NAME`):
             php maintenance/run.php update --quick{option}
             php maintenance/run.php Footpath:SetUpBot{option} < {shlex.quote(str(kit / "bot.txt"))}
        4. {address or "Run "}`footpath doctor`, then `footpath run`.

        Footpath will {MAIL_PLANS[mail or "editors"]}.""")


def removal_steps() -> str:
    tables = ", ".join(extension_folder.table_names())
    return (
        "The wiki is unchanged. To uninstall by hand:\n\n"
        "1. At Special:UserRights, take the sidecar's account out of the group `footpath`.\n"
        "2. In LocalSettings.php, put these lines in place of `wfLoadExtension( 'Footpath' );`:\n\n"
        f"{textwrap.indent(remnant_lines(), '    ')}\n"
        "3. If the FAQ was used, add Question, Answer and their talk namespaces to $wgExtraNamespaces (3100 to 3103).\n"
        f"4. If you like, delete extensions/Footpath and drop the tables {tables}."
    )
