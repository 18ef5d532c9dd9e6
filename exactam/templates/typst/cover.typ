#v(24pt)
#align(center)[
  #text(size: 13 * u)[<< course >>]

  #heading(level: 1, text(size: 22 * u)[<< title >>])

  <% if sitting %><< sitting >>#h(1.5em)<% endif %><% if version %>Version << version >>#h(1.5em)<% endif %>Paper code #strong[<< code >>]
]
#v(14pt)
#grid(
  columns: (auto, 1fr), align: horizon, inset: 7 * u,
  stroke: (x, y) => if x == 1 { 0.7pt },
  [Name], block(inset: (y: 3 * u), text(size: 13 * u)[<< name >>#h(0pt)#sym.space.nobreak]),
  [Student ID], block(inset: (y: 3 * u), text(size: 13 * u)[<< id >>#sym.space.nobreak]),
)
#v(10pt)
<% if instructions %>
#heading(level: 2)[Instructions]
<% for line in instructions %>
<< line >>

<% endfor %>
<% endif %>
This paper has << points | length >> problem<< "s" if points | length > 1 >>, worth << total >> point<< "s" if total != "1" >> in all.
<% if rows %>
Mark your answers to the multiple-choice questions on the answer sheet that follows.
<% endif %>

#v(10pt)
<% for twelve in points | batch(12) %>
<% set some = twelve + [("Total", total)] if loop.last else twelve %>
#block(breakable: false, table(
  columns: (52 * u, <% for number, _ in some %><< 44 if number == "Total" else 31.5 >> * u, <% endfor %>),
  align: center + horizon, inset: (x: 0pt, y: 5 * u), stroke: 0.4pt, fill: (x, y) => if y == 0 { luma(238) },
  table.header([Problem], <% for number, _ in some %>[<< number >>], <% endfor %>),
  [Points], <% for _, worth in some %>[<< worth >>], <% endfor %>

  [Score], <% for _ in some %>[], <% endfor %>
))
<% endfor %>
