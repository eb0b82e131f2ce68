// The Pod Security Standards: what keeps a pod from each level.

import { missingFrom } from "../data/collections.ts";
import type { DataPath, Json } from "../data/json.ts";
import { entriesOf, get, listAt, textAt, textsAt } from "../data/json.ts";

/** The lowest first. Many clusters fill in a seccomp profile, so a pod that lacks only that is told from one that lacks more. */
export const POD_SECURITY_LEVELS = ["privileged", "baseline", "restricted but for seccomp", "restricted"] as const;
export type PodSecurityLevel = (typeof POD_SECURITY_LEVELS)[number];

export interface Shortfall {
  /** The highest level that a pod with it meets. */
  readonly level: PodSecurityLevel;
  readonly reason: string;
  readonly path: DataPath;
}

const wordsIn = (text: string): readonly string[] => text.split(/\s+/);

const BASELINE_CAPABILITIES = wordsIn(
  "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT",
);
const SAFE_SYSCTLS =
  /^(kernel\.shm_rmid_forced|net\.ipv4\.(ip_local_port_range|ip_local_reserved_ports|ip_unprivileged_port_start|ping_group_range|tcp_(syncookies|keepalive_\w+|fin_timeout|[rw]mem)))$/;
const SELINUX_TYPES = ["", ...wordsIn("container_t container_init_t container_kvm_t container_engine_t")];
const RESTRICTED_VOLUMES = wordsIn(
  "name configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret",
);

type StandardTest = readonly [holds: boolean, level: PodSecurityLevel, reason: string];

const failed = (tests: readonly StandardTest[], who: string, path: DataPath): Shortfall[] =>
  tests.filter(([holds]) => holds).map(([, level, reason]) => ({ level, reason: `${who} ${reason}`, path }));

/** These hold for the context of the pod, and for that of each container. */
const contextTests = (context: Json | undefined): StandardTest[] => [
  [get(context, "seccompProfile", "type") === "Unconfined", "privileged", "has no seccomp filter"],
  [get(context, "appArmorProfile", "type") === "Unconfined", "privileged", "has no AppArmor profile"],
  [get(context, "windowsOptions", "hostProcess") === true, "privileged", "is a host process"],
  [
    !SELINUX_TYPES.includes(textAt(context, "seLinuxOptions", "type") ?? "") ||
      ["user", "role"].some((key) => get(context, "seLinuxOptions", key)),
    "privileged",
    "sets its own SELinux identity",
  ],
  [get(context, "runAsUser") === 0, "baseline", "runs as root"],
];

function containerTests(container: Json, pod: Json | undefined): StandardTest[] {
  const context = get(container, "securityContext");
  const setting = (...path: string[]): Json | undefined =>
    get(context, ...path) ?? get(pod, "securityContext", ...path);
  const added = textsAt(context, "capabilities", "add");
  const beyondBaseline = missingFrom(BASELINE_CAPABILITIES, added);
  const isLinux = get(pod, "os", "name") !== "windows";
  return [
    [get(context, "privileged") === true, "privileged", "is privileged"],
    [beyondBaseline.length > 0, "privileged", `adds ${beyondBaseline.join(", ")}`],
    [listAt(container, "ports").some((port) => get(port, "hostPort")), "privileged", "takes a port of the host"],
    [(get(context, "procMount") ?? "Default") !== "Default", "privileged", "unmasks /proc"],
    ...contextTests(context),
    [setting("runAsNonRoot") !== true, "baseline", "may run as root"],
    [isLinux && get(context, "allowPrivilegeEscalation") !== false, "baseline", "may escalate its privileges"],
    [isLinux && !textsAt(context, "capabilities", "drop").includes("ALL"), "baseline", "doesn't drop ALL capabilities"],
    [isLinux && added.some((name) => name !== "NET_BIND_SERVICE"), "baseline", `adds ${added.join(", ")}`],
    [
      isLinux && setting("seccompProfile", "type") === undefined,
      "restricted but for seccomp",
      "has no seccomp profile",
    ],
  ];
}

/** The worst first. Paths are from the pod's spec. */
export function shortfallsOf(pod: Json | undefined): Shortfall[] {
  const ofPod: StandardTest[] = [
    ...["hostNetwork", "hostPID", "hostIPC"].map(
      (key): StandardTest => [get(pod, key) === true, "privileged", `sets ${key}`],
    ),
    [
      listAt(pod, "securityContext", "sysctls").some((one) => !SAFE_SYSCTLS.test(textAt(one, "name") ?? "")),
      "privileged",
      "sets an unsafe sysctl",
    ],
    ...contextTests(get(pod, "securityContext")),
  ];
  const ofVolumes = listAt(pod, "volumes").flatMap((volume, index) => {
    const [source] = missingFrom(
      RESTRICTED_VOLUMES,
      entriesOf(volume)
        .filter(([, value]) => value !== null)
        .map(([key]) => key),
    );
    return failed(
      [[source !== undefined, source === "hostPath" ? "privileged" : "baseline", `is of the type ${source}`]],
      `the volume ${textAt(volume, "name")}`,
      ["volumes", index],
    );
  });
  const ofContainers = ["initContainers", "containers"].flatMap((list) =>
    listAt(pod, list).flatMap((container, index) =>
      failed(containerTests(container, pod), `the container ${textAt(container, "name")}`, [list, index]),
    ),
  );
  return [...failed(ofPod, "the pod", []), ...ofVolumes, ...ofContainers].sort(
    (a, b) => POD_SECURITY_LEVELS.indexOf(a.level) - POD_SECURITY_LEVELS.indexOf(b.level),
  );
}
