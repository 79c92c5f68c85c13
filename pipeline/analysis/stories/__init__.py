"""``newsprep stories``: the job that finds copies in a corpus, and what it writes."""
