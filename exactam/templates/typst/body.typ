#set document(title: [<< title >><% if banner %>: << banner >><% endif %>], date: none)
#set page(
  width: << page.size[0] >>pt, height: << page.size[1] >>pt,
  margin: (x: << page.margins[0] >>pt, y: << page.margins[1] >>pt),
  header: recalled(<header>), footer: recalled(<footer>),
)
#metadata[<% include "header.typ" %>]<header>
#metadata[<% include "footer.typ" %>]<footer>
<% if has_cover %>
<% include "cover.typ" %>
#pagebreak(weak: true)
<% if rows %>
<% include "answer-sheet.typ" %>
#pagebreak(weak: true)
<% endif %>
<% else %>
#heading(level: 1, text(size: 17 * u)[<< title >><% if banner %>: << banner >><% endif %>])
<% if code %>
Paper code #strong[<< code >>]#h(2em)<< name >>#h(1em)<< id >>

<% endif %>
<% if not banner %>
<% for line in instructions %>
<< line >>

<% endfor %>
<% endif %>
<% endif %>
<< problems >>
