"""The QTI 1.2 elements that Canvas imports."""

from collections.abc import Iterable, Sequence

from lxml import etree
from lxml.builder import E, ElementMaker

Element = etree._Element

_RESPONSE = "response1"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"


def _material(html: str) -> Element:
    return E.material(E.mattext(html, texttype="text/html"))


def _scoring(*condition: Element) -> Element:
    return E.respcondition(
        E.conditionvar(*condition), E.setvar("100", action="Set", varname="SCORE"), {"continue": "No"}
    )


def numerical(right: Iterable[tuple[str, str]]) -> tuple[str, Element, list[Element]]:
    """The question's type, its box and its scoring. Canvas gives every range full marks, so none is for a mistake."""
    box = E.response_str(
        E.render_fib(E.response_label(ident="answer1"), fibtype="Decimal"), ident=_RESPONSE, rcardinality="Single"
    )
    scoring = [_scoring(E.vargte(low, respident=_RESPONSE), E.varlte(high, respident=_RESPONSE)) for low, high in right]
    return "numerical_question", box, scoring


def chosen(options: Sequence[tuple[str, str, bool]], *, several: bool) -> tuple[str, Element, list[Element]]:
    """The question's type, box and scoring for options, each an identifier, its HTML and whether it is right."""
    labels = [E.response_label(_material(html), ident=ident) for ident, html, _ in options]
    box = E.response_lid(E.render_choice(*labels), ident=_RESPONSE, rcardinality="Multiple" if several else "Single")
    ticks = [(E.varequal(ident, respident=_RESPONSE), is_right) for ident, _, is_right in options]
    if several:
        every = E("and", *(tick if is_right else E("not", tick) for tick, is_right in ticks))
        return "multiple_answers_question", box, [_scoring(every)]
    return "multiple_choice_question", box, [_scoring(tick) for tick, is_right in ticks if is_right]


def essay() -> tuple[str, Element, list[Element]]:
    box = E.response_str(E.render_fib(E.response_label(ident="answer1")), ident=_RESPONSE, rcardinality="Single")
    return "essay_question", box, []


def item(
    ident: str,
    title: str,
    points: str,
    html: str,
    response: tuple[str, Element, list[Element]],
    feedback: dict[str, str],
) -> Element:
    """One question's element. `feedback` maps `general`, or the identifier of an option, to HTML."""
    kind, box, scoring = response
    fields = {"question_type": kind, "points_possible": points}
    metadata = (E.qtimetadatafield(E.fieldlabel(label), E.fieldentry(entry)) for label, entry in fields.items())
    showing = (
        E.respcondition(
            E.conditionvar(E.other() if when == "general" else E.varequal(when, respident=_RESPONSE)),
            E.displayfeedback(feedbacktype="Response", linkrefid=f"{when}_fb"),
            {"continue": "Yes"},
        )
        for when in feedback
    )
    outcomes = E.outcomes(E.decvar(varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100"))
    return E.item(
        E.itemmetadata(E.qtimetadata(*metadata)),
        E.presentation(_material(html), box),
        E.resprocessing(outcomes, *showing, *scoring),
        *(E.itemfeedback(E.flow_mat(_material(text)), ident=f"{when}_fb") for when, text in feedback.items()),
        ident=ident,
        title=title,
    )


def group(ident: str, title: str, points: str) -> Element:
    """A section that draws one of the items put into it."""
    selection = E.selection(E.selection_number("1"), E.selection_extension(E.points_per_item(points)))
    return E.section(E.selection_ordering(selection), ident=ident, title=title)


def assessment(ident: str, title: str, groups: Iterable[Element]) -> Element:
    quiz = E.assessment(E.section(*groups, ident="root_section"), ident=ident, title=title)
    return E.questestinterop(quiz, xmlns=_QTI)


def settings(ident: str, title: str, description: str, points: str) -> Element:
    tag = ElementMaker(namespace=_CANVAS, nsmap={None: _CANVAS})
    fields = {
        "title": title,
        "description": description,
        "quiz_type": "assignment",
        "points_possible": points,
        "shuffle_answers": "false",
        "show_correct_answers": "true",
        "hide_results": "until_after_last_attempt",
        "allowed_attempts": "1",
        "scoring_policy": "keep_highest",
    }
    return tag.quiz(*(tag(name, text) for name, text in fields.items()), identifier=ident)


def manifest(ident: str, quiz: str, meta: str, images: Iterable[str]) -> Element:
    tag = ElementMaker(namespace=_PACKAGE, nsmap={None: _PACKAGE})
    about = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resources = tag.resources(
        tag.resource(
            tag.file(href=quiz), tag.dependency(identifierref=f"{ident}_meta"), identifier=ident, type="imsqti_xmlv1p2"
        ),
        tag.resource(tag.file(href=meta), identifier=f"{ident}_meta", type=about, href=meta),
        *(
            tag.resource(tag.file(href=path), identifier=f"{ident}_image{number}", type="webcontent", href=path)
            for number, path in enumerate(images, 1)
        ),
    )
    metadata = tag.metadata(tag.schema("IMS Content"), tag.schemaversion("1.1.3"))
    return tag.manifest(metadata, tag.organizations(), resources, identifier=f"{ident}_manifest")
