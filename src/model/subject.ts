/** What a finding is about: a CRD or one of its versions, an object, a package or one of its channels. */
export interface Subject {
  readonly name: string;
  /** For an object other than a CRD: its kind. */
  readonly kind?: string | undefined;
  /** A CRD's version. */
  readonly version?: string | undefined;
  readonly channel?: string | undefined;
}

/** As reports and waivers spell it: `widgets.example.com/v1`, `Deployment/widget`, `widget/stable`. */
export function subjectText({ kind, name, version, channel }: Subject): string {
  return [kind, name, version ?? channel].filter((part) => part !== undefined).join("/");
}

export function sameSubject(a: Subject, b: Subject): boolean {
  return a.name === b.name && a.kind === b.kind && a.version === b.version && a.channel === b.channel;
}

/** A package is in one catalog for each OpenShift version, as in `widget@v4.16`. This is the same in all of them. */
export const inAnyCatalog = (subject: Subject): string =>
  subjectText({ ...subject, name: subject.name.replace(/@.*/, "") });
