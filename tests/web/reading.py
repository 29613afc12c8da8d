"""Reads a page and its downloads as a visitor would."""

import csv
import io
import re

import lxml.html


def page_of(response):
    assert response.status_code == 200, response.url
    return lxml.html.fromstring(response.text)


def having(element, name):
    """Return the elements of a class."""
    return element.find_class(name)


def words_of(element):
    return " ".join(element.text_content().split())


def numbers_in(element):
    text = words_of(element).replace("The one", "1")
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", text)]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def cards_of(response):
    return [line.split("\t") for line in response.text.splitlines()[3:]]
