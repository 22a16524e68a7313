"""Starting points for authors: a chart ready to amend, a first house rule, a league's folder."""
