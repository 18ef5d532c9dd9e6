<% if code %>Paper code << code >><% endif %>#h(1fr)#context [Page #counter(page).display() of #counter(page).final().first()]
