"""The rules that hold for every API module and special page, with every feature on."""

import json

import pytest

from demo.api import ApiError
from demo.mediawiki import CHECKOUT

LISTING = """
$wgHooks['SpecialPage_initList'][] = static function ( &$list ) use ( $throwawayFolder ) {
    register_shutdown_function( static function () use ( &$list, $throwawayFolder ) {
        file_put_contents( "$throwawayFolder/special.json", json_encode( $list ) );
    } );
};
"""
CDN = "$wgUseCdn = true;"
PRIVATE = "$wgGroupPermissions['*']['read'] = false;"
FOR_READERS = {
    "footpathbeacon",
    "footpathexplore",
    "footpathfile",
    "footpathforyou",
    "footpathrate",
    "footpathrateimportance",
    "footpathrelated",
    "footpathsimilar",
    "footpathtriallist",
    "footpathtrialreaction",
}
"""Every other module is the sidecar's."""
FROM_CACHED_PAGES = {"footpathbeacon", "footpathtriallist", "footpathtrialreaction"}
"""Cached pages hold no token, so these check where a request comes from instead."""
SAMPLES = {"integer": 1, "string": "x", "text": "[]"}


class Doors:
    def __init__(self, orchard):
        self.orchard = orchard
        settings = json.loads((CHECKOUT / "extension/extension.json").read_text())["config"]
        off = {name for name, setting in settings.items() if setting["value"] is False}
        switches = "".join(f"$wg{name} = true;" for name in off - {"FootpathPreview", "FootpathRequireConsent"})
        orchard.wiki.configure(switches + CDN)

    def modules(self):
        described = self.orchard.admin.call("paraminfo", modules="*")["paraminfo"]["modules"]
        modules = {module["name"]: module for module in described if module["name"].startswith("footpath")}
        assert modules.keys() > FOR_READERS
        return modules

    def special_pages(self):
        self.orchard.wiki.configure(LISTING)
        self.orchard.admin.call("query", meta="siteinfo", siprop="specialpagealiases")
        specs = json.loads((self.orchard.wiki.folder / "special.json").read_text())
        names = [f"Special:{name}" for name, spec in specs.items() if "Footpath" in str(spec)]
        assert {"Special:MyInterests", "Special:FAQ", "Special:Trials"} < set(names)
        return names


def required(module):
    return {
        one["name"]: one["type"][0] if isinstance(one["type"], list) else SAMPLES[one["type"]]
        for one in module["parameters"]
        if one["required"] and one["name"] != "token"
    }


def refusal(session, module, **parameters):
    with pytest.raises(ApiError) as refused:
        session.call(module["name"], **required(module), **parameters)
    return refused.value.code


def get(session, module, **parameters):
    query = {"action": module["name"], "format": "json"} | required(module) | parameters
    return session.http.get(f"{session.url}/api.php", params=query)


def is_shareable(response):
    return not {"private", "no-store"} & set(response.headers["Cache-Control"].split(", "))


@pytest.fixture
def doors(orchard):
    return Doors(orchard)


def test_a_module_that_writes_takes_only_a_post_with_a_token(orchard, doors):
    writers = {name: module for name, module in doors.modules().items() if module.get("writerights")}
    assert writers.keys() > {"footpathfile", "footpathpublish", "footpathrate", *FROM_CACHED_PAGES}
    for name, module in writers.items():
        assert module.get("mustbeposted"), name
        if name not in FROM_CACHED_PAGES:
            assert refusal(orchard.sidecar.session, module, token="0+\\") == "badtoken", name


def test_not_even_an_admin_may_use_the_sidecar_s_modules(orchard, doors):
    token = orchard.admin.token()
    for name, module in doors.modules().items():
        if name not in FOR_READERS:
            assert module.get("mustbeposted"), name
            assert refusal(orchard.admin, module, token=token) == "permissiondenied", name


def test_a_private_wiki_answers_no_stranger(orchard, doors):
    modules, pages, stranger = doors.modules(), doors.special_pages(), orchard.anonymous()
    orchard.wiki.configure(PRIVATE)
    for name, module in modules.items():
        assert refusal(stranger, module, token="+\\") == "readapidenied", name
    # A link in a mail unsubscribes without a login.
    for title in set(pages) - {"Special:FootpathUnsubscribe"}:
        assert orchard.html(title, stranger).get_element_by_id("firstHeading").text == "Login required", title


def test_no_answer_may_be_shared_and_no_special_page_framed(orchard, doors):
    stranger, eager = orchard.anonymous(), {"smaxage": 600, "maxage": 600, "uselang": "content"}
    for name, module in doors.modules().items():
        for reader in () if module.get("mustbeposted") else (stranger, orchard.admin):
            assert not is_shareable(get(reader, module, title="Fruit 0", **eager)), name
    for title in [*doors.special_pages(), "Special:MyInterests/export", "Special:Research/export"]:
        response = orchard.admin.view(title)
        assert response.status_code < 500, title
        assert not is_shareable(response), title
        assert response.headers.get("X-Frame-Options") == "DENY" or title.endswith("export"), title
    assert not is_shareable(orchard.ada.view("Fruit 0"))


def test_a_script_on_another_site_is_answered_as_a_stranger(orchard, doors):
    secret, _ = orchard.page(stem="Secret")
    related = doors.modules()["footpathrelated"]
    assert "error" not in get(orchard.admin, related, title=secret).json()
    for way in ({"callback": "steal"}, {"origin": "*"}):
        assert "missingtitle" in get(orchard.admin, related, title=secret, **way).text
