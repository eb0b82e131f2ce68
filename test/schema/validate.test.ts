import { expect, test } from "vitest";
import { formatNamed, hasFormat } from "../../src/schema/formats.ts";
import { schemaOf } from "../../src/schema/schema.ts";
import { validate } from "../../src/schema/validate.ts";
import { OUTCOMES, ruledBy } from "../support/server-facts.ts";

test.each(OUTCOMES)("%j takes %j, and refuses %j", (raw, taken, refused) => {
  const isTaken = (value) => validate(schemaOf(raw), value).length === 0;
  expect([...taken, ...refused].filter(isTaken)).toEqual(taken);
});

test.each(["uri", "email", "hostname", "ipv4", "ipv6", "cidr", "mac", "byte", "date", "date-time", "duration"])(
  "the samples of the format %s have that format",
  (name) => {
    const format = formatNamed(name);
    expect(format.samples.length).toBeGreaterThan(0);
    expect(format.samples.filter((sample) => !hasFormat(format, sample))).toEqual([]);
  },
);

test.each(["inf", "-Inf", "NaN", "0x1p2"])("what double() makes of %s isn't guessed", (text) => {
  expect(() => validate(schemaOf(ruledBy("{type: string}", "double(self) > 1.0")), text)).toThrow("unusual number");
});
