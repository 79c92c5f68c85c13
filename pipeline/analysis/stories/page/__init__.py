"""``stories.html``: one file to browse the stories, their timelines and their texts."""
