<% if course %><< course >>#h(1em)<% endif %><< title >><% if banner %>: << banner >><% endif %>#h(1fr)<% if version %>Version << version >><% endif %><< id >>
