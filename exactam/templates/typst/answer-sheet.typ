#heading(level: 1, text(size: 17 * u)[Answer sheet])
#grid(
  columns: (auto, 1fr, auto, 130 * u), align: horizon, inset: 7 * u, rows: (auto,),
  stroke: (x, y) => if calc.odd(x) { 0.7pt },
  [Name], [<< name >>], [ID], [<< id >>],
)
Fill in one circle in each row.
#let ring(letter) = box(
  width: 14 * u, height: 14 * u, radius: 50%, stroke: 0.6pt, baseline: 3.5 * u,
  place(center + horizon, text(size: 8 * u, fill: soft, letter)),
)
#let row(number, letters) = block(spacing: 9 * u)[
  #box(width: 22 * u, align(right, strong(number)))#h(6 * u)#letters.clusters().map(ring).join(h(4 * u))
]
<% for columns in answer_sheets %>
#v(8 * u)
#block(breakable: false, grid(
  columns: (1fr,) * << across >>,
<% for column in columns %>
  { <% for number, letters in column %>row("<< number >>", "<< letters | join >>"); <% endfor %>},
<% endfor %>
))
<% endfor %>
