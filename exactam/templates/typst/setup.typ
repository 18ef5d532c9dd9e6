#let u = << page.zoom >>pt
#let keyink = rgb("#1a3fa0")
#let soft = luma(80)
#set text(font: "New Computer Modern", size: 11 * u, lang: "en", top-edge: 0.75em, bottom-edge: -0.25em)
#set par(leading: 3 * u, spacing: 9 * u, linebreaks: "simple")
#set block(spacing: 9 * u)
#set list(indent: 6 * u, body-indent: 8 * u, spacing: 6 * u)
#set enum(indent: 2 * u, body-indent: 6 * u, spacing: 6 * u)
#show heading: it => block(sticky: true, above: 9 * u, below: 9 * u, text(size: 11 * u, it.body))

// Typst reuses its work on earlier papers only while the page's settings stay the same, so whatever
// differs from paper to paper is looked up, not set.
#let recalled(label) = context text(size: 9 * u, query(label).map(found => found.value).join())

#let maths(alt, it) = math.equation(alt: alt, it.body)
#let shortmaths(alt, it) = box(maths(alt, it))
#let formula(alt, it) = math.equation(alt: alt, block: true, it.body)
#let longformula(alt, it) = layout(size => {
  let fit = calc.min(1, size.width / measure(formula(alt, it)).width)
  block(width: 100%, text(size: fit * 1em, formula(alt, it)))
})
#let bolded = text.with(weight: "bold")
#let keyed(body) = text(fill: keyink, body)
#let sectionhead(body) = heading(level: 1, text(size: 14 * u, body))
#let problemhead(number, title, points) = block(
  sticky: true, width: 100%, stroke: (bottom: 0.5pt), inset: (bottom: 3 * u),
  heading(level: 1)[Problem #number.#h(0.6em)#text(weight: "regular")[#title#h(1fr)#points]],
)
#let leadin(body) = block(sticky: true, body)
#let solutionhead() = block(above: 14 * u, sticky: true, heading(level: 2)[Solution])
#let partline(letter, points, body) = grid(
  columns: (22 * u, 1fr, 58 * u), strong[(#letter)], body, align(right, text(fill: soft)[\[#points\]]),
)
#let answerbox(width, height, body) = box(
  width: width, height: height, baseline: height / 2 - 3 * u, stroke: 0.7pt,
  if body != [] { align(center + horizon, body) },
)
#let inlinebox = answerbox
#let entry(label, field) = [#h(14 * u)#label#h(6 * u)#field]
#let entries(body) = align(right, block(body))
#let mark(radius, fill, body) = box(
  width: 10 * u, height: 10 * u, baseline: 1.5 * u, radius: radius, stroke: 0.7pt, fill: fill, body,
)
#let radio() = mark(50%, none, none)
#let radioon() = mark(50%, keyink, none)
#let tick() = mark(0pt, none, none)
#let tickon() = mark(0pt, keyink, none)
#let bubble(letter) = [(#letter)]
#let bubbleon(letter) = box(stroke: 1.2pt + keyink, radius: 3 * u, outset: 2 * u, keyed[(#letter)])
#let option(width, mark, body) = box(width: width, box(width: 460 * u)[#mark#h(5 * u)#body])
#let longoption(mark, body) = grid(columns: 2, column-gutter: 5 * u, mark, body)
#let optionlabel(width, body) = box(width: width, body)
#let optionrow(body) = block(inset: (left: 22 * u), body)

#let centred(body) = block(width: 100%, breakable: false, align(center, body))
#let longcentred(body) = block(width: 100%, align(center, body))
#let beside(width, body) = box(width: width + 17 * u, baseline: top, body)
#let tablecaption(body) = block(sticky: true, below: 4 * u, body)
#let ruled(columns, top, side, scale, ..cells) = {
  set text(size: scale * 1em)
  table(
    columns: columns.map(one => if one == auto { auto } else { (one + 12 * u) * scale }),
    align: center + horizon, inset: (x: 6 * u * scale, y: 3.5 * u), stroke: 0.4pt,
    fill: (x, y) => if y < top or x < side { luma(238) }, ..cells,
  )
}
#let labels(size, ink, anchor, ..all) = {
  // Higher than any formula, so that the baseline is always this far down.
  set text(size: size, fill: ink, top-edge: 2em)
  let (side, shift) = (start: (left, 0pt), middle: (center, -50%), end: (right, -100%)).at(anchor)
  for (x, y, body) in all.pos() { place(top + side, dx: x * 1pt + shift, dy: y * 1pt - 2 * size, body) }
}
#let drawing(width, height, alt, lines, ..labels) = block(width: width, height: height, {
  image(bytes(lines), format: "svg", width: width, height: height, alt: alt)
  pdf.artifact(labels.pos().join())
})

#let together(body) = block(width: 100%, breakable: false, body)
// At least this high: a variant that needs more pushes the rest down rather than print over it.
#let reserve(height, body) = block(spacing: 0pt, breakable: false, stack(
  dir: ltr, block(height: height), block(width: 100%, body),
))
#let nextproblem() = v(22 * u, weak: true)
#let turnpage() = pagebreak(weak: true)
#let workpage() = [#pagebreak()#align(center, text(fill: soft)[This page is room to work.])]

<% include "preamble.typ" %>
