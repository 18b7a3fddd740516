import os
import pwd
import re
import shlex
import shutil
import stat
import subprocess
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from demo.wiki import SCRIPTS, Wiki

PRIVATE_WITH_SSO = """
$wgGroupPermissions['*']['read'] = false;
$wgGroupPermissions['*']['createaccount'] = false;
$wgAuthManagerAutoConfig['primaryauth'] = [];
"""
PUBLIC_ADDRESS = """
$wgServer = 'https://wiki.example';
$wgForceHTTPS = true;
$wgCookieSecure = true;
$wgCookieDomain = '.wiki.example';
$wgCookiePath = '/public/';
"""


def login_of(footpath):
    return tomllib.loads((footpath.home / "footpath.toml").read_text())["wiki"]


def loads_footpath(wiki):
    extensions = wiki.session().call("query", meta="siteinfo", siprop="extensions")["query"]["extensions"]
    return "Footpath" in {extension["name"] for extension in extensions}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_it_says_who_will_get_mail_and_keeps_the_choice(make_stock, tree, footpath):
    wiki = make_stock()
    assert "people who edit from now on" in footpath("install", "--steps")
    assert "only to authors who opt in" in footpath("install", tree, "--mail", "opt-in", answer="y\n")
    assert "only to authors who opt in" in footpath("install", tree, answer="y\n")
    assert wiki.maintenance("getConfiguration", "--settings=wgFootpathMail", "--format=json").count("opt-in") == 1


def test_installing_then_repeating_then_upgrading(make_stock, database, tree, footpath):
    wiki = make_stock(database)
    wiki.settings_file.chmod(0o640)
    original = wiki.settings_file.read_text()
    folder = tree / "extensions/Footpath"

    printed = footpath("install", tree, answer="y\n")
    settings, login = wiki.settings_file.read_text(), login_of(footpath)
    assert printed.index("+wfLoadExtension( 'Footpath' );") < printed.index("Go ahead?")
    assert login["secret"] not in printed
    assert login["password"] not in printed
    assert settings.startswith(original)
    assert (tree / "LocalSettings.php").is_symlink()
    assert [mode(wiki.settings_file), mode(folder), mode(folder / "extension.json")] == [0o640, 0o755, 0o644]
    assert [mode(footpath.home), mode(footpath.home / "footpath.toml")] == [0o700, 0o600]

    with (footpath.home / "footpath.toml").open("a") as own:
        own.write("\n# My own note\n")
    assert "leave the wiki's settings as they are" in footpath("install", tree, "--yes")

    (folder / "Obsolete.php").write_text("<?php")
    wiki.sql("DROP TABLE footpath_status")
    assert "replace the extension" in footpath("install", tree, "--yes")
    assert not (folder / "Obsolete.php").exists()
    assert (wiki.settings_file.read_text(), login_of(footpath)) == (settings, login)
    assert "# My own note" in (footpath.home / "footpath.toml").read_text()
    assert not [*wiki.folder.glob(".footpath-*"), *folder.parent.glob(".footpath-*")]
    footpath("doctor")


def test_it_mends_a_wiki_that_lost_the_extension_folder(make_stock, tree, footpath):
    wiki = make_stock()
    footpath("install", tree, "--yes")
    shutil.rmtree(tree / "extensions/Footpath")
    footpath("install", tree, "--yes")
    assert loads_footpath(wiki)


@pytest.mark.parametrize("answer", ["n\n", ""])
def test_without_consent_nothing_changes(make_stock, tree, footpath, answer):
    wiki = make_stock()
    original = wiki.settings_file.read_text()
    assert "Nothing was changed" in footpath("install", tree, answer=answer, status=1)
    assert wiki.settings_file.read_text() == original
    assert not (tree / "extensions/Footpath").exists()
    assert not footpath.home.exists()


def test_a_member_who_has_the_bots_name_gains_nothing_and_the_wiki_stays_as_it_was(make_stock, tree, footpath):
    wiki = make_stock()
    wiki.add_accounts(["Footpath"])
    original = wiki.settings_file.read_text()
    assert "--bot" in footpath("install", tree, "--yes", status=1)
    assert wiki.settings_file.read_text() == original
    assert not (tree / "extensions/Footpath").exists()
    assert wiki.sql("SELECT * FROM user_groups WHERE ug_group = 'footpath'") == []
    assert wiki.session().view("Main Page").ok

    footpath("install", tree, "--yes", "--bot", 'Ada\'s "$bot"')
    assert login_of(footpath)["user"] == 'Ada\'s "$bot"@sidecar'


def test_a_failed_upgrade_puts_the_former_extension_back(make_stock, tree, footpath):
    wiki = make_stock()
    footpath("install", tree, "--yes")
    (tree / "extensions/Footpath/former").touch()
    wiki.configure("$wgHooks['LoadExtensionSchemaUpdates'][] = static function () { echo 'Disk full'; exit( 1 ); };")
    assert "Disk full" in footpath("install", tree, "--yes", status=1)
    assert (tree / "extensions/Footpath/former").exists()
    assert loads_footpath(wiki)


def test_a_private_wiki_with_single_sign_on_at_an_internal_address(make_stock, tree, footpath):
    wiki = make_stock(settings=PRIVATE_WITH_SSO + PUBLIC_ADDRESS)
    footpath("install", tree, "--yes", "--api-url", wiki.api_url)
    wiki.add_pages({"Quince": "The quince is a pome, like the [[pear]].", "Pear": "The pear is a pome."})

    elsewhere = replace(footpath, home=footpath.home.with_name("another-host"))
    environment = {f"FOOTPATH_WIKI__{name.upper()}": value for name, value in login_of(footpath).items()}
    elsewhere("run", "--once", **environment)
    assert re.search(r"ok +lists", elsewhere("doctor", **environment))


def test_wikis_that_share_their_code_and_settings_need_a_home_each(make_stock, tree, footpath):
    wikis = {name: make_stock("mariadb") for name in ("apples", "pears")}
    family = tree / "LocalSettings.php"
    family.unlink()
    own = {name: shutil.copy(wiki.settings_file, wiki.folder / "own.php") for name, wiki in wikis.items()}
    cases = ", ".join(f"'{name}' => '{path}'" for name, path in own.items())
    family.write_text(f"<?php\nrequire match ( MW_WIKI_NAME ) {{ {cases} }};\n")
    for name, wiki in wikis.items():
        wiki.settings_file.write_text(f"<?php define( 'MW_WIKI_NAME', '{name}' ); require '{family}';")

    footpath("install", tree, "--yes", "--wiki", "apples")
    assert [loads_footpath(wiki) for wiki in wikis.values()] == [True, False]
    assert "FOOTPATH_HOME" in footpath("install", tree, "--yes", "--wiki", "pears", status=1)
    second = replace(footpath, home=footpath.home.with_name("pears"))
    second("install", tree, "--yes", "--wiki", "pears")
    assert login_of(footpath)["secret"] != login_of(second)["secret"]

    footpath("uninstall", tree, "--yes", "--wiki", "apples")
    assert [loads_footpath(wiki) for wiki in wikis.values()] == [False, True]
    second("doctor")


def test_the_printed_steps_install_it_on_a_wiki_out_of_reach(make_stock, tree, footpath):
    wiki = make_stock()
    original = wiki.settings_file.read_text()
    printed = footpath("install", tree, "--php", "php-in-a-container", "--api-url", wiki.api_url)
    assert "Cannot run php-in-a-container" in printed
    assert login_of(footpath)["password"] not in printed
    assert wiki.settings_file.read_text() == original

    shutil.copytree(re.search(r"Copy or mount (\S+)", printed)[1], tree / "extensions/Footpath")
    wiki.configure((footpath.home / re.search(r"the lines in (\S+)", printed)[1]).read_text())
    for command in re.findall(r"^ +(php .*)", printed, re.MULTILINE):
        subprocess.run(command, shell=True, cwd=tree, check=True, capture_output=True)
    footpath("doctor")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [("$wgReadOnly = 'Backup';", "read-only mode"), ("$wgAllowSchemaUpdates = false;", "wgAllowSchemaUpdates")],
)
def test_a_read_only_wiki_gets_the_steps(make_stock, tree, footpath, settings, reason):
    wiki = make_stock(settings=settings)
    printed = footpath("install", tree, "--yes")
    assert reason in printed
    assert login_of(footpath)["api_url"] == wiki.api_url
    assert "Footpath:SetUpBot" in printed
    assert not (tree / "extensions/Footpath").exists()


def test_mistakes_are_named(make_stock, tree, footpath, tmp_path):
    assert "not a MediaWiki folder" in footpath("install", tmp_path, status=1)
    assert "--conf" in footpath("install", tree, status=1)
    (tmp_path / "includes").mkdir()
    (tmp_path / "includes/Defines.php").write_text("<?php define( 'MW_VERSION', '1.39.7' );")
    assert "older than 1.43" in footpath("install", tmp_path, status=1)
    make_stock(settings="$wgEnableBotPasswords = false;")
    assert "$wgEnableBotPasswords = true" in footpath("install", tree, status=1)
    assert "--api-url" in footpath("install", tree, "--api-url", "wiki.example", status=1)


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can act for other accounts")
def test_under_sudo_every_file_keeps_its_rightful_owner(tree, footpath):
    web, sidecar = pwd.getpwnam("www-data"), pwd.getpwnam("nobody")
    wiki = Wiki.install(tree.parent / "owned", tree)
    own_settings = shutil.copy(SCRIPTS / "throwaway.php", wiki.folder)
    settings = wiki.settings_file.read_text().replace(str(SCRIPTS / "throwaway.php"), own_settings)
    wiki.settings_file.write_text(f"{settings}\n$throwawayCache = $throwawayFolder;\n")
    wiki.settings_file.chmod(0o600)
    subprocess.run(["chown", "-R", "www-data:", wiki.folder], check=True)
    footpath.home.mkdir()
    os.chown(footpath.home, sidecar.pw_uid, sidecar.pw_gid)

    # The wiki is not being served, which is reported after installing.
    printed = footpath("install", tree, "--yes", "--conf", wiki.settings_file, status=1)
    assert "update.php, as www-data" in printed
    assert "Footpath is installed" in printed
    assert {path.stat().st_uid for path in wiki.folder.rglob("*")} == {web.pw_uid}
    assert "Run this as nobody" in footpath("doctor", status=1)
    assert {path.stat().st_uid for path in footpath.home.rglob("*")} == {sidecar.pw_uid}


def test_the_unit_runs_this_program_in_this_home(footpath, tmp_path):
    footpath.home = tmp_path / '100% "pears"'
    printed = footpath("install", "--steps")
    unit = shlex.split(re.search(r"sudo cp .*", printed)[0])[2]
    text = Path(unit).read_text()
    assert f'ExecStart="{footpath.program}" run' in text
    assert f'Environment="FOOTPATH_HOME={tmp_path}/100%% \\"pears\\""' in text
    assert "/var/lib" not in text
