package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func (p *pod) podSecurity(v value) {
	for name, field := range v.Fields() {
		switch name {
		case "fsGroup":
			unixID(field)
		case "supplementalGroups":
			for group := range field.Items() {
				unixID(group)
			}
		case "fsGroupChangePolicy":
			enumIfSet(field, "OnRootMismatch", "Always")
		case "supplementalGroupsPolicy":
			enumIfSet(field, "Merge", "Strict")
		case "seLinuxChangePolicy":
			enumIfSet(field, "Recursive", "MountOption")
			if field.Str() == "MountOption" {
				field.NeedsGate("SELinuxMount", "is MountOption")
			}
		case "sysctls":
			p.sysctls(field)
		default:
			sharedSecurity(name, field)
		}
	}
	p.hostProcess(v.Get("windowsOptions").Get("hostProcess"), true)
}

func (p *pod) containerSecurity(v value) {
	for name, field := range v.Fields() {
		switch name {
		case "procMount":
			// With the gate off, the server quietly puts Default in place of any other value.
			gate := field.Gate("ProcMountType")
			enumIfSet(field.Only(gate), "Default", "Unmasked")
			if field.Str() != "Default" && field.Str() != "" {
				field.Unless(gate).Report(rule.FieldDropped,
					"is silently reset to Default unless the ProcMountType feature gate is on")
			}
			if field.Str() == "Unmasked" && !p.spec.Get("hostUsers").False() {
				field.Only(gate).From(since.UnmaskedNeedsUserNamespace).Report(rule.ConflictingFields,
					"may be Unmasked only when the pod has hostUsers: false")
			}
		case "allowPrivilegeEscalation":
			if field.False() && v.Get("privileged").True() {
				field.Report(rule.ConflictingFields, "cannot be false in a privileged container")
			}
			if field.False() && contains(v.Get("capabilities").Get("add"), "CAP_SYS_ADMIN") {
				field.Report(rule.ConflictingFields, "cannot be false in a container that adds CAP_SYS_ADMIN")
			}
		case "windowsOptions":
			windowsOptions(field)
			p.hostProcess(field.Get("hostProcess"), false)
		default:
			sharedSecurity(name, field)
		}
	}
}

// sharedSecurity checks the fields that a pod and a container both have.
func sharedSecurity(name string, v value) {
	switch name {
	case "runAsUser", "runAsGroup":
		unixID(v)
	case "seccompProfile":
		if path := localProfile(v); path.Set() {
			descendingPath(path)
		}
	case "appArmorProfile":
		if profile := localProfile(v); profile.Set() && required(profile) {
			trimmed(profile)
			maxLength(profile, 4095)
		}
	case "windowsOptions":
		windowsOptions(v)
	}
}

// localProfile checks the type of a seccomp or AppArmor profile, and returns the local profile's name.
func localProfile(v value) value {
	requiredEnum(v.Get("type"), "RuntimeDefault", "Localhost", "Unconfined")
	name := v.Get("localhostProfile")
	if v.Get("type").Str() == "Localhost" {
		presentWhen(name, "when type is Localhost")
		return name
	}
	forbidden(name, "unless type is Localhost")
	return name.Only(0)
}

func (p *pod) sysctls(list value) {
	var names seen
	for sysctl := range list.Items() {
		name := sysctl.Get("name")
		if !required(name) {
			continue
		}
		names.unique(name)
		dotted := strings.ReplaceAll(name.Str(), "/", ".")
		if !isSysctlName(dotted) {
			name.Report(rule.InvalidName, "is %s, which is not a sysctl name like net.core.somaxconn", name)
			continue
		}
		if dotted != name.Str() {
			name.NeedsRelease(since.SysctlSlashes, "has slashes")
		}
		if strings.HasPrefix(dotted, "net.") && p.spec.Get("hostNetwork").True() {
			name.From(since.HostSysctlsRefused).Report(rule.ConflictingFields,
				"is a network sysctl, which a pod with hostNetwork may not set")
		}
		if isIPCSysctl(dotted) && p.spec.Get("hostIPC").True() {
			name.From(since.HostSysctlsRefused).Report(rule.ConflictingFields,
				"is an IPC sysctl, which a pod with hostIPC may not set")
		}
	}
}

func isSysctlName(name string) bool { return dnsName.fits(strings.ReplaceAll(name, "_", "-")) }

func isIPCSysctl(name string) bool {
	switch name {
	case "kernel.sem", "kernel.shm", "kernel.shmall", "kernel.shmmax", "kernel.shmmni", "kernel.shm_rmid_forced",
		"kernel.msg", "kernel.msgmax", "kernel.msgmnb", "kernel.msgmni":
		return true
	}
	return strings.HasPrefix(name, "fs.mqueue.")
}

func windowsOptions(v value) {
	dnsName.check(v.Get("gmsaCredentialSpecName"))
	if spec := v.Get("gmsaCredentialSpec"); spec.Set() && required(spec) {
		maxLength(spec, 64<<10)
	}
	account := v.Get("runAsUserName")
	if !account.Set() || !required(account) {
		return
	}
	domain, user, hasDomain := strings.Cut(account.Str(), `\`)
	if !hasDomain {
		domain, user = "", domain
	}
	netBIOS := domain != "" && len(domain) <= 15 && domain[0] != '.' && !strings.ContainsAny(domain, `/:*?"<>|`)
	switch {
	case len(user) > 104 || len(domain) > 255:
		account.Report(rule.TooLarge, "may have a user of at most 104 characters, and a domain of at most 255")
	case strings.Trim(user, ". ") == "" || strings.ContainsAny(user, `"/\:;|=,+*?<>@[]`),
		strings.ContainsFunc(account.Str(), func(r rune) bool { return r < ' ' || r == 0x7f }),
		hasDomain && !netBIOS && !dnsName.fits(strings.ToLower(domain)):
		account.Report(rule.InvalidValue, `is %s, which is not a Windows account like user or DOMAIN\user`, account)
	}
}

// hostProcess checks one setting of it, which must hold for the whole pod.
func (p *pod) hostProcess(v value, onPod bool) {
	if !v.Set() {
		return
	}
	v.NeedsGate("WindowsHostProcessContainers", "is set")
	of := func(holder value) value {
		return holder.Get("securityContext").Get("windowsOptions").Get("hostProcess")
	}
	if whole := of(p.spec); !onPod && whole.Set() && whole.True() != v.True() {
		v.Report(rule.ConflictingFields, "must be the same as the pod's")
	}
	if !v.True() {
		return
	}
	if !p.spec.Get("hostNetwork").True() {
		v.Report(rule.ConflictingFields, "needs hostNetwork: true")
	}
	p.eachContainer(func(c value) {
		if !of(c).Set() && !of(p.spec).True() || of(c).False() && !of(p.spec).Set() {
			v.Report(rule.ConflictingFields, "must be true for all containers of the pod, or for none")
		}
	})
}

func (p *pod) hostUsers(v value) {
	if !v.False() {
		return
	}
	for _, name := range []string{"hostNetwork", "hostPID", "hostIPC"} {
		if shared := p.spec.Get(name).Only(v.SeenIn()); shared.True() {
			if name == "hostNetwork" {
				shared = shared.Unless(v.Gate("UserNamespacesHostNetworkSupport"))
			}
			forbidden(shared, "when hostUsers is false")
		}
	}
	p.eachContainer(func(c value) {
		mustBeEmpty(c.Get("volumeDevices").Only(v.SeenIn()).From(since.DevicesNeedHostUsers), "when hostUsers is false")
	})
}

func (p *pod) operatingSystem(v value) {
	name := v.Get("name")
	requiredEnum(name, "linux", "windows")
	when := "when os.name is " + name.Str()
	refuse := func(holder value, fields ...string) {
		for _, field := range fields {
			setting := holder.Get(field).Only(v.SeenIn())
			if field == "sysctls" && setting.Empty() || (field == "hostPID" || field == "hostIPC") && !setting.True() {
				continue
			}
			forbidden(setting, when)
		}
	}
	switch name.Str() {
	case "linux":
		refuse(p.spec.Get("securityContext"), "windowsOptions")
		p.eachContainer(func(c value) { refuse(c.Get("securityContext"), "windowsOptions") })
	case "windows":
		refuse(p.spec, "hostPID", "hostIPC", "hostUsers", "shareProcessNamespace", "resources")
		refuse(p.spec.Get("securityContext"), "appArmorProfile",
			"seLinuxOptions", "seccompProfile", "fsGroup", "fsGroupChangePolicy",
			"sysctls", "runAsUser", "runAsGroup", "supplementalGroups",
			"supplementalGroupsPolicy", "seLinuxChangePolicy")
		p.eachContainer(func(c value) {
			refuse(c.Get("securityContext"), "appArmorProfile", "seLinuxOptions",
				"seccompProfile", "capabilities", "readOnlyRootFilesystem",
				"privileged", "allowPrivilegeEscalation", "procMount", "runAsUser", "runAsGroup")
		})
	}
}

// profileAnnotation spells a seccomp or AppArmor profile as its annotation would.
func profileAnnotation(profile value) string {
	switch profile.Get("type").Str() {
	case "RuntimeDefault":
		return "runtime/default"
	case "Localhost":
		return "localhost/" + profile.Get("localhostProfile").Str()
	}
	return "unconfined"
}

// seccompAnnotation takes the pod spec or container that the annotation is about.
func seccompAnnotation(v, holder value) {
	text := strings.Replace(v.Str(), "docker/default", "runtime/default", 1)
	path, local := strings.CutPrefix(text, "localhost/")
	if local && (strings.HasPrefix(path, "/") || hasBacksteps(path)) ||
		!local && text != "runtime/default" && text != "unconfined" {
		v.Report(rule.InvalidAnnotation, "must be runtime/default, unconfined, or localhost/ and a relative path")
		return
	}
	profile := holder.Get("securityContext").Get("seccompProfile")
	if profile.Set() && profileAnnotation(profile) != text {
		v.Only(profile.SeenIn()).Report(rule.InvalidAnnotation,
			"disagrees with the seccompProfile on line %d", profile.Line())
	}
	if !profile.Set() {
		deprecated, ignored := since.SeccompAnnotationDeprecated, since.SeccompAnnotationIgnored
		const format = "the annotation %s is deprecated since %s and has no effect from %s; use securityContext.seccompProfile"
		fault := v.Key().From(deprecated).ReportSentence(rule.DeprecatedAnnotation,
			format, v.Name(), deprecated, ignored)
		fault.EndsIn(ignored)
	}
}

func (p *pod) appArmorAnnotation(v value, name string) {
	c := p.containerNamed(name)
	if !c.Set() {
		v.Key().Report(rule.InvalidAnnotation, "names no container of the pod")
		return
	}
	text := v.Str()
	if text != "" && text != "runtime/default" && text != "unconfined" && !strings.HasPrefix(text, "localhost/") {
		v.Report(rule.InvalidAnnotation, "must be runtime/default, unconfined, or localhost/ and a profile's name")
		return
	}
	profile := c.Get("securityContext").Get("appArmorProfile")
	if !profile.Set() && !p.standalone { // In a Pod, the server copies the annotation to the container.
		profile = p.spec.Get("securityContext").Get("appArmorProfile")
	}
	if !profile.Set() {
		deprecatedAnnotation(v, since.AppArmorAnnotationDeprecated, "use securityContext.appArmorProfile")
	} else if profileAnnotation(profile) != v.Str() {
		v.Only(profile.SeenIn()).Report(rule.InvalidAnnotation,
			"disagrees with the appArmorProfile on line %d", profile.Line())
	}
}
