"""Has the server merge a version into a document that newsprep may not read.

The script is a plainer ``pipeline.output.versions.merge``: it knows only the document's own
times, and takes them at their first instants.
"""

from typing import Any

from pipeline.output.dialects import STAND_INS
from pipeline.output.versions.parts import (
    INFERRED,
    PART_OF_SIGNAL,
    PARTS,
    RATING,
    REMARKS,
    TEXT,
    Fullness,
    part_of_key,
    part_of_signal,
)
from pipeline.output.versions.times import times_of
from pipeline.output.versions.version import Version

# Where the FANDANGO dialects spell a field otherwise.
_PART_OF_KEY = {
    "author": "byline",
    **dict.fromkeys(("calculatedRating", "calculatedRatingDetail"), RATING),
    **dict.fromkeys(("calculateRating", "calculateRatingDetail"), RATING),
}
# The field that says whether a part is there. In other parts, any field does.
_MAIN_KEYS = {TEXT: ["articleBody"], "date": ["datePublished"]}

_SCRIPT = """
long seconds(def date) {
  try {
    String text = date.length() < 10 ? date + 'YYYY-01-01'.substring(date.length()) : date;
    if (text.length() == 10) { text += 'T00:00'; }
    boolean zoned = text.endsWith('Z') || text.indexOf('+') > 0 || text.lastIndexOf('-') > 10;
    return ZonedDateTime.parse(zoned ? text : text + 'Z').toEpochSecond();
  } catch (Exception noDate) { return Long.MIN_VALUE; }
}
def doc = ctx._source;
long none = Long.MIN_VALUE;
long[] held = new long[] {seconds(doc.dateModified), seconds(doc.dateCreated)};
long[] given = new long[] {seconds(params.times[0]), seconds(params.times[1])};
int order = 0;
for (int i = 0; i < 2 && order == 0; i++) {
  if (held[i] != none && given[i] != none) { order = Long.compare(given[i], held[i]); }
}
if (order == 0) {
  order = Long.compare(given[given[0] > given[1] ? 0 : 1], held[held[0] > held[1] ? 0 : 1]);
}
boolean undated = doc.publishDateEstimated == 'yes' && doc.datePublished == doc.dateCreated;
boolean hadBody = !params.blanks.contains(doc.articleBody);
boolean cut = doc.signals != null && doc.signals.contains('truncated');
def whole = params.document;
if (order == 0 && doc.url == whole.url && doc.headline == whole.headline
    && params.textFullness >= (!hadBody ? 0 : cut ? 1 : 2)) {
  doc.clear();
  doc.putAll(whole);
  return;
}
boolean changed = false;
for (part in params.parts) {
  boolean missing = true;
  for (key in part.keys) { missing = missing && params.blanks.contains(doc[key]); }
  if (part.name == 'date' && undated) { missing = true; }
  boolean partial = part.name == 'text' ? cut
    : part.name == 'date' ? [true, 'yes'].contains(doc.publishDateEstimated)
      || doc.evidence?.datePublished?.source == 'url'
    : part.inferred && !hadBody;
  int fuller = part.fullness - (missing ? 0 : partial ? 1 : 2);
  if (part.name == 'date' && fuller == 0) {
    String ours = whole.datePublished.replace('T00:00:00Z', '');
    String theirs = doc.datePublished.toString().replace('T00:00:00Z', '');
    fuller = (ours.startsWith(theirs) ? 1 : 0) - (theirs.startsWith(ours) ? 1 : 0);
  }
  if (fuller < 0 || (fuller == 0 && order < 0)) { continue; }
  for (key in part.fields) {
    changed = changed || doc[key] != whole[key];
    doc[key] = whole[key];
    doc.evidence?.remove(key);
    if (whole.evidence?.get(key) != null) { doc.evidence?.put(key, whole.evidence[key]); }
  }
  if (doc.signals != null) {
    doc.signals.removeAll(part.ownSignals);
    doc.signals.addAll(part.signals);
  }
  if (part.name == 'date') { undated = false; }
}
if (undated) { doc.datePublished = doc.dateCreated; }
if (!changed) { ctx.op = 'noop'; }
"""


def scripted_update(version: Version) -> dict[str, Any]:
    """Return the body of a bulk ``update``."""
    row = version.flat_row()
    parts = [
        _part(version, row, name)
        for name in PARTS
        if name != REMARKS and version.origins[name].fullness is not Fullness.MISSING
    ]
    parameters = {
        "times": times_of(version.article),
        "document": row,
        "textFullness": int(version.origins[TEXT].fullness),
        "blanks": [None, [], {}, *STAND_INS],
        "parts": [part for part in parts if part["keys"]],
    }
    return {"script": {"source": _SCRIPT, "params": parameters}}


def _part(version: Version, row: dict[str, Any], name: str) -> dict[str, Any]:
    fields = [key for key in row if (_PART_OF_KEY.get(key) or part_of_key(key)) == name]
    return {
        "name": name,
        "fullness": int(version.origins[name].fullness),
        "inferred": name in INFERRED,
        "fields": fields,
        "keys": _MAIN_KEYS.get(name, fields),
        "signals": [one for one in row.get("signals", ()) if part_of_signal(one) == name],
        "ownSignals": [signal for signal, part in PART_OF_SIGNAL.items() if part == name],
    }
