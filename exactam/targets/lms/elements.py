"""Building XML elements in one expression."""

from xml.etree.ElementTree import Element, tostring

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def element(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    made = Element(tag, attributes)
    for item in content:
        if isinstance(item, str):
            made.text = item
        else:
            made.append(item)
    return made


def serialized(root: Element) -> str:
    return tostring(root, "unicode") + "\n"
