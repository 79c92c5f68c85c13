// Dates in words, exactly as precise as they were stated, and on the outlet's own clock.

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAY = 86400;
const STATED = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?)?)?$/;
const DOUBTS = { estimated: "an estimate", doubtful: "a doubtful reading" };

function partsOf(stated) {
  const [whole, year, month, day, time, zone] = STATED.exec(stated) ?? [];
  if (!whole) return { day: stated };
  const offset = zone && (/^(Z|.00:00)$/.test(zone) ? "UTC" : `UTC${zone.replace("-", "−")}`);
  const precision = time ? (zone ? null : "no time zone given") : day ? "no time given" : month ? "no day given" : "only the year given";
  return { day: [day && Number(day), MONTHS[month - 1], year].filter(Boolean).join(" "), time: time && [time.replace(/(:\d\d):00$/, "$1"), offset].filter(Boolean).join(" "), precision };
}

function dateInWords(stated) {
  const { day, time } = partsOf(stated);
  return time ? `${day}, ${time}` : day;
}

const hasZone = (date) => Boolean(STATED.exec(date.stated)?.[5]);
const isSure = (member) => Boolean(member.date) && !member.date.doubt;
const dateOf = ({ date }) => (date ? `${dateInWords(date.stated)}${date.doubt ? ` (${DOUBTS[date.doubt]})` : ""}` : "no date");

// How far a date is from the opening member's, no more exactly than both of them tell.
function gapInWords(date, opening) {
  if (!date.order) return null;
  const word = `${date.order} the first`;
  const coarsest = Math.max(date.seconds, opening.seconds);
  if (coarsest > DAY) return word;
  const seconds = Math.abs(date.start - opening.start);
  if (coarsest === DAY || hasZone(date) !== hasZone(opening) || seconds >= 2 * DAY) {
    const days = Math.abs(Date.parse(date.stated.slice(0, 10)) - Date.parse(opening.stated.slice(0, 10))) / 1000 / DAY;
    return days ? `${some(days, "day")} ${word}` : word;
  }
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor((seconds % 3600) / 60)];
  return `${[hours && `${hours} h`, minutes && `${minutes} min`].filter(Boolean).join(" ") || "under a minute"} ${word}`;
}
