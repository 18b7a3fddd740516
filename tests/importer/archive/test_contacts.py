import pytest

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE, without_contacts


@pytest.mark.parametrize(
    "address",
    [
        "ann.o'ash+list@mail.example.org",
        "mailto:ann@example.de",
        "ann@gmx.de",
        "ann@\nexample.org",
        "ann@\n> example.org",
        "ann at example.org",
        "ann at\nexample.org",
        "ann <at> example.org",
        "ann[at]example[dot]org",
        "ann AT example DOT org",
        "ann_at_example.org",
        "ann%40example.org",
        "ann@[192.0.2.1]",
        "@nn @end|ng |rom ex@mp|e@org",
    ],
)
@pytest.mark.parametrize("place", ["Write to {}.", 'send("{}")', "First\nSecond\nhttps://example.net/?to={}&x=1\nLast"])
def test_addresses_go(address, place):
    assert without_contacts(place.format(address)) == place.format(ADDRESS_GONE)


@pytest.mark.parametrize("address", ["ann@orchard.farm", "bob@acme.software", "a@b.berlin", "ann@gmx.de", "bo@\nx.eus"])
@pytest.mark.parametrize("place", ["{}", "Ann Lee, {}, knows (I think).", "{}(work)", "send('{}')"])
def test_addresses_go_whatever_their_ending(address, place):
    assert without_contacts(place.format(address)) == place.format(ADDRESS_GONE)


@pytest.mark.parametrize(
    ("label", "number"),
    [
        ("Tel.: ", "7946 0000"),
        ("Fax ", "(020) 7946-0000"),
        ("call me on ", "5550100"),
        ("", "+44 (0)20 7946 0000"),
        ("", "(+45) 35550100"),
        ("", "(202) 555-0100"),
        ("", "202.555.0100"),
        ("", "020 7946 0000"),
        ("", "01 99 00 12 34"),
        ("Cell ", "202 555 0100"),
        ("Office ", "020-7946-0000"),
        ("Tel. no.: ", "555 0100"),
        ("", "0044 20 7946 0000"),
        ("", "+ 44 20 7946 0000"),
        ("or try ", "202 555 0100"),
        ("or try ", "202 555 1234"),
        ("", "030-12345678"),
    ],
)
def test_phone_numbers_go(label, number):
    assert without_contacts(f"Ann, {label}{number}, Kew") == f"Ann, {label}{PHONE_GONE}, Kew"


@pytest.mark.parametrize(
    "text",
    [
        "fit@x.values[[1]] + model@frame + map@row.id[2] + a@b.T",
        "@param x and @ann, npm i left-pad@1.3.0",
        "It is available at example.org and mirrored at www.example.org",
        "[1] 100 200 3000 4000 1.570339e+03 1573.3568 786.6784",
        "+0.1234567 +12.5 13.25 14 and x+12345678",
        "2005-01-13 13:24:31 +0100, pages 1201-1234, 192.168.100.1000",
        "set.seed(1234567890); cell: 12.345678",
        "01 02 03 04 05 06 07",
        "auc <- fit@best.score\nplot(fit@best.score)\nperf@y.values\nA@B.dot(x) and logo@2x.png",
        "[1] 202 555 1000\n\n\n202 555 1000\n\n\nsum 7  202 555 1000",
        "pears 202 555 1000\nplums 310 420 2000",
        "0010 1100 1010 1111\n001 002 003 004\n+ 10 20 30 40 50\nx + 12345678 + 10 - 2000 - 30000",
    ],
)
def test_code_and_figures_stay(text):
    assert without_contacts(text) == text
