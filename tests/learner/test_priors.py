from footpath.learner.records import Page
from footpath.recommender.offers import Offers
from footpath.recommender.related import related
from tests.making import model_of, titles_of


def test_without_text_pages_reached_from_the_same_ones_come_first_but_only_if_links_lead_there():
    links = {"A": "H", "H": "BCD", "B": "", "C": "", "D": "", "X": "", "Y": "", "Z": ""}
    pages = [Page(id=number, title=title, links=tuple(links[title])) for number, title in enumerate(links, 1)]
    model = model_of(pages, ["XA", "XD", "YA", "YD", "XZ", "YZ"])
    found = titles_of(model, related(model, Offers(model), 0, 10).discover)
    assert (found[0], set(found)) == ("D", {"B", "C", "D"})
