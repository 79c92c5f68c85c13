"""From a spreadsheet to a plot of articles by month: python examples/by_month.py [PLOT.png]"""

import sys
from pathlib import Path

import pandas as pd

import newsprep

export = pd.read_csv(Path(__file__).with_name("export.csv"))
results = newsprep.process(export).to_pandas()
articles = results[results["outcome"] == "article"]
print(articles[["extra.id", "publisher", "language", "datePublished"]].to_string(index=False))

by_month = articles.set_index("publishedAt").resample("MS").size()
by_month.index = by_month.index.strftime("%b %Y")
plot = by_month.plot.bar(title="Articles by month", xlabel="", rot=0)
plot.figure.savefig(sys.argv[1] if sys.argv[1:] else "by_month.png")
