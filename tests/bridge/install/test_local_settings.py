import subprocess

import hypothesis
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from footpath.bridge.install.local_settings import Block, loading_lines, show_change
from footpath.config.errors import FootpathError

AWKWARD = ["it's", "back\\slash\\", "$wgDBpassword {$x}", "?> <?php", "'; exit; //", "ķīselis"]


def evaluate(settings, expression):
    program = f"<?php function wfLoadExtension( $name ) {{}} ?>{settings}\necho {expression};"
    return subprocess.run(["php"], input=program, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("text", AWKWARD)
def test_a_secret_and_a_wiki_name_stay_text(text):
    block = Block(text)
    start = f"<?php $wgDBprefix = ''; $wgDBname = hex2bin( '{text.encode().hex()}' );"
    settings = block.write(start, loading_lines(secret=text), wiki_id=text)
    assert evaluate(settings, "$wgFootpathSecret") == block.secret(settings) == text


@hypothesis.settings(derandomize=True, deadline=None)
@example("\r", "")
@given(st.text(), st.sampled_from(["", "\n", "\r\n", "\n?>\n"]))
def test_writing_twice_is_writing_once_and_keeps_the_rest(text, ending):
    original = f"<?php\n{text}{ending}"
    once = Block().write(original, loading_lines(secret="abc"))
    assert Block().write(once, loading_lines(secret="abc")) == once
    assert "".join(Block().write(once, "").split()) == "".join(original.split())


def test_the_block_goes_before_a_closing_tag():
    assert Block().write("<?php\n$a = 1;\n?>\n", "$b = 2;\n").endswith("$b = 2;\n# END Footpath\n?>\n")


def test_a_block_stays_above_the_settings_that_follow_it():
    settings = Block().write("<?php\n", "$a = 1;\n") + "$a = 3;\n"
    assert evaluate(Block().write(settings, "$a = 2;\n"), "$a") == "3"


def test_each_wiki_of_a_family_gets_only_its_own_block():
    settings = "<?php $wgDBname = 'fruit'; $wgDBprefix = 'b_';\n"
    for name, wiki_id in (("a", "fruit"), ("ab", "fruit-b_"), ("abc", "fruit-c_")):
        settings = Block(name).write(settings, loading_lines(secret=name), wiki_id)
    assert evaluate(settings, "$wgFootpathSecret") == "ab"


def test_a_block_without_its_end_is_refused():
    with pytest.raises(FootpathError, match="once each"):
        Block().write("<?php\n# BEGIN Footpath\n$wgSitename = 'Mine';\n", "")


def test_the_change_shows_no_secret():
    before = "<?php\n$wgSecretKey = 'theirs';\n"
    change = show_change("LocalSettings.php", before, Block().write(before, loading_lines(secret="ours")))
    assert "+wfLoadExtension( 'Footpath' );" in change
    assert "ours" not in change
    assert "theirs" not in change
