"""Loads a real wiki's export into a throwaway wiki."""

import contextlib
import shutil
import subprocess
from collections import deque
from pathlib import Path

from demo.wiki import Wiki
from footpath.bridge.install.php import php_string
from footpath.config.errors import FootpathError
from footpath.importer.export_xml import read_entries
from footpath.importer.files import Progress, read_blocks
from footpath.learner.records import Site

EXTENSIONS = ("CategoryTree", "Cite", "ImageMap", "InputBox", "ParserFunctions", "Poem", "Scribunto", "TemplateData")
PROJECT = 4
FIRST_CUSTOM = 100

# Pages of a kind that needs an extension which is not bundled are kept as they are, rather than ending the import.
# The export's own scripts are a stranger's code, so they do not run.
SETTINGS = """
$wgHooks['ContentHandlerForModelID'][] = static function ( $model, &$handler ) {
	$handler = new MediaWiki\\Content\\FallbackContentHandler( $model );
};
$wgUseSiteJs = false;
$wgPFEnableStringFunctions = true;
"""


def check_export(path: Path, progress: Progress) -> Site:
    """Reads the file to its end, so that a damaged one is refused before the slow part."""
    site, entries = read_entries(path, progress)
    deque(entries, maxlen=0)
    return site


def load_export(wiki: Wiki, site: Site, path: Path, progress: Progress) -> None:
    """Leaves the link tables empty, which is ten times quicker. Footpath takes links from the rendered pages."""
    # The installer's main page is newer than the export's, and would stay the current revision.
    ((placeholder,),) = wiki.sql("SELECT page_title FROM page")
    wiki.maintenance("deleteBatch", stdin=placeholder)
    wiki.configure("\n".join([SETTINGS, *_extensions(wiki), *_namespaces(site)]))

    log = wiki.folder / "import.log"
    command = wiki.maintenance_command("importDump", "--no-updates", "--quiet")
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output) as php,
    ):
        assert php.stdin
        try:
            with contextlib.suppress(BrokenPipeError), php.stdin:
                php.stdin.writelines(read_blocks(path, progress))
            php.wait()
        finally:
            php.kill()
    if php.returncode:
        raise FootpathError(f"MediaWiki could not import {path}:\n{log.read_text(errors='replace')[:1000]}")

    wiki.add_pages({"MediaWiki:Mainpage": site.main_page})
    wiki.maintenance("initSiteStats", "--update")


def _extensions(wiki: Wiki) -> list[str]:
    bundled = [name for name in EXTENSIONS if (wiki.mediawiki / "extensions" / name / "extension.json").exists()]
    lines = [f"wfLoadExtension( '{name}' );" for name in bundled]
    if lua := shutil.which("lua5.1"):
        lines.append(f"$wgScribuntoEngineConf['luastandalone']['luaPath'] = {php_string(lua)};")
    return lines


def _namespaces(site: Site) -> list[str]:
    lines = []
    for namespace in site.namespaces:
        name = php_string(namespace.name.replace(" ", "_"))
        if namespace.id == PROJECT:
            lines.append(f"$wgMetaNamespace = {name};")
        elif namespace.id >= FIRST_CUSTOM:
            lines.append(f"$wgExtraNamespaces[{namespace.id}] = {name};")
        elif namespace.id > 0:
            lines.append(f"$wgNamespaceAliases[{name}] = {namespace.id};")
        if not namespace.capitalised:
            lines.append(f"$wgCapitalLinkOverrides[{namespace.id}] = false;")
    return lines
