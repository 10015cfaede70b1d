// Reading and writing numbers and dates in a column's own style.

const DAY = 86400000;

function showValue(style, value) {
  if (style.isDate) return new Date(Math.round(value) * DAY).toISOString().slice(0, 10);
  // Moving the point among the digits is exact, where multiplying by 100 is not.
  const [mantissa, exponent] = Math.abs(value).toExponential().split("e");
  const power = value && Number(exponent) + (style.percent ? 2 : 0);
  const digits = ("0".repeat(Math.max(-power, 0)) + mantissa.replace(".", "")).padEnd(power + 1, "0");
  const whole = digits.slice(0, Math.max(power, 0) + 1);
  let fraction = digits.slice(whole.length);
  if (style.currency && fraction) fraction = fraction.padEnd(2, "0");
  let text = whole.replace(/\B(?=(\d{3})+$)/g, style.thousands) + (fraction && style.decimal + fraction);
  if (power < -7 || power > 20) text = `${mantissa.replace(".", style.decimal)}e${power < 0 ? "" : "+"}${power}`;
  return (value < 0 ? "-" : "") + style.before + text + style.after;
}

// The number typed, or null. A phone's keypad may offer only the other decimal mark, so that is
// taken too where it cannot be a mark of thousands.
function readNumber(style, typed) {
  let text = typed.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'");
  if (!style.percent) text = text.replace(style.currency.normalize("NFKC") || /\p{Sc}/u, "");
  const percent = style.percent || text.includes("%");
  text = text.replace("%", "").trim().replace(/^([-+]) +/, "$1");
  const other = style.decimal === "." ? "," : ".";
  const grouped = new RegExp(`^[-+]?[1-9]\\d{0,2}([${other} '])(?:(?:\\d{3}\\1)*|(?:\\d\\d\\1)+)\\d{3}(?:[${style.decimal}]\\d*)?$`);
  const mark = grouped.exec(text)?.[1];
  if (mark === "." && style.thousands !== "." && /^[-+]?\d+\.\d+$/.test(text)) return null;
  const parts = /^([-+]?(?:\d+[.,]?\d*|[.,]\d+))(?:e([-+]?\d{1,3}))?$/i.exec(mark ? text.replaceAll(mark, "") : text);
  const value = parts && Number(`${parts[1].replace(",", ".")}e${Number(parts[2] ?? 0) - (percent ? 2 : 0)}`);
  return Number.isFinite(value) ? value : null;
}

// A half goes to the even neighbour, as it does in the app.
function roundTo(value, places) {
  const isHalf = Math.abs(value * 2 ** (places + 1)) % 2 === 1;
  if (!isHalf) return Number(value.toFixed(Math.min(places, 100)));
  return (2 * Math.round((value * 10 ** places) / 2)) / 10 ** places;
}

function showPercent(share) {
  if (share > 0 && share <= 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${roundTo(share * 100, 0)}%`;
}

function showPrediction(target, value) {
  if (target.style.isDate || !value) return showValue(target.style, roundTo(value, 0));
  const ratio = target.range > 0 ? Math.abs(value) / target.range : 0;
  const digits = 4 + (ratio > 1 ? Math.floor(Math.log10(ratio)) : 0);
  return showValue(target.style, roundTo(value, Math.max(0, digits - 1 - Math.floor(Math.log10(Math.abs(value))))));
}
