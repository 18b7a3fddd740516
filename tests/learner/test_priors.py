from footpath.learner.records import Page
from footpath.recommender.offers import Offers
from footpath.recommender.related import related
from tests.making import model_of, titles_of


def test_without_text_pages_reached_from_the_same_ones_come_first_but_only_if_links_lead_there():
    links = {"A": "H", "H": "BCD", "B": "", "C": "", "D": "", "X": "", "Y": "", "Z": ""}
    pages = [Page(id=number, title=title, links=tuple(links[title])) for number, title in enumerate(links, 1)]

    def found(*visits):
        model = model_of(pages, visits)
        return titles_of(model, related(model, Offers(model), 0, 10).discover)

    enough = found("XA", "XD", "YA", "YD", "XZ", "YZ", "A")
    assert (enough[0], set(enough)) == ("D", {"B", "C", "D"})
    assert found("XA", "XD", "YA", "YD") == found()
