# Templates, and what Helm 4 prints for each; null where it refuses. The oracle tests check these against Helm.
- template: "{{ .Values.missing }}|{{ .Values.nothing }}|{{ (.Values.missing).a.b }}"
  gives: "||"
- template: "{{ .Values.missing.a }}"
  gives: null
- template: "{{ $x := .Values.missing }}{{ $x.a }}"
  gives: ""
- template: "{{ .Values.text.a }}"
  gives: null
- template: "{{ with.Values.text }}{{ . }}{{ end }}{{ if.Values.on1 }}y{{ end }}{{ range.Values.list }}{{ . }}{{ end }}"
  gives: wordsy11b
- template: "{{ .Values.big }} {{ .Values.count }} {{ .Values.half }} {{ int .Values.big }} {{ 1e3 }} {{ 0x1F }} {{ 017 }} {{ 1_000 }} {{ 'a' }} {{ -1.5e-7 }}"
  gives: 1e+06 4 0.5 1000000 1000 31 15 1000 97 -1.5e-07
- template: "{{ .Values.map }} {{ .Values.list }} {{ list nil 1 }}"
  gives: map[a:map[x:y] b-c:on] [1 1 b] [<nil> 1]
- template: "{{ eq .Values.count 4 }}"
  gives: null
- template: '{{ eq .Values.count 4.0 }} {{ eq (int .Values.count) 4 }} {{ eq (add 1 1) 2 }} {{ eq .Values.missing "a" }} {{ eq "a" "b" "a" }} {{ ne .Values.missing nil }}'
  gives: true true true false true false
- template: '{{ eq .Values.on1 "true" }}'
  gives: null
- template: "{{ lt .Values.missing 1 }}"
  gives: null
- template: "{{ eq .Values.map .Values.map }}"
  gives: null
- template: '{{ lt "a" "b" }} {{ ge 2 (add 1 1) }} {{ le 1.5 .Values.count }}'
  gives: true true true
- template: '{{ and 1 0 (fail "no") }} {{ or "" 0 "last" }} {{ and 1 "b" }} {{ not .Values.missing }}'
  gives: 0 last b true
- template: '{{ len "é" }} {{ len .Values.map }} {{ len .Values.list }}'
  gives: 2 2 3
- template: "{{ len .Values.missing }}"
  gives: null
- template: '{{ index .Values.map "b-c" }} {{ index .Values.list 2 }} {{ index .Values "none" }} {{ index .Values.map "a" "x" }}'
  gives: on b  y
- template: "{{ index .Values.list 9 }}"
  gives: null
- template: '{{ index .Values.missing "a" }}'
  gives: null
- template: '{{ qoute "a" }}'
  gives: null
- template: '{{ env "HOME" }}'
  gives: null
- template: "{{ $undefined }}"
  gives: null
- template: "{{ if true }}{{ $a := 1 }}{{ end }}{{ $a }}"
  gives: null
- template: "{{ $a := 1 }}{{ if true }}{{ $a = 2 }}{{ $a := 3 }}{{ end }}{{ $a }}"
  gives: "2"
- template: "{{ range $i, $v := .Values.list }}{{ if eq $i 1 }}{{ continue }}{{ end }}{{ $i }}={{ $v }};{{ end }}{{ range 3 }}{{ . }}{{ end }}{{ range .Values.missing }}a{{ else }}b{{ end }}"
  gives: 0=1;2=b;012b
- template: "{{ range .Values.text }}{{ end }}"
  gives: null
- template: "{{ with .Values.empty }}a{{ else with $c := .Values.count }}{{ $c }}{{ . }}{{ else }}d{{ end }}"
  gives: "44"
- template: '{{ block "b" .Values.text }}[{{ . }}]{{ end }}{{ template "b" 1 }}{{ template "b" }}'
  gives: "[words][1][]"
- template: '{{ include "none" . }}'
  gives: null
- template: '{{ define "nv" }}{{ .x }}{{ end }}{{ include "nv" (dict) | len }} {{ include "nv" (dict) | quote }}'
  gives: 10 ""
- template: '{{ tpl "{{ .Values.text }}{{ .Values.missing }}" . | len }} {{ tpl "{{ define \"in\" }}i{{ end }}{{ include \"in\" . }}" . }}'
  gives: 5 i
- template: "{{ tpl .Values.missing . }}"
  gives: null
- template: '{{ required "give it" .Values.empty }}'
  gives: null
- template: '{{ required "give it" false }} {{ required "give it" 0 }}'
  gives: false 0
- template: '{{ "a\tb\u00e9\x41\101" }} {{ `a\n` }}'
  gives: a	béAA a\n
- template: '{{ "\." }}'
  gives: null
- template: '{{ "a" "b" }}'
  gives: null
- template: '{{ .Values.text "b" }}'
  gives: null
- template: "{{ trunc 3 .Values.missing }}"
  gives: null
- template: "{{ trunc 3 .Values.count }}"
  gives: null
- template: '{{ indent .Values.count "a" }}'
  gives: null
- template: "{{ upper }}"
  gives: null
- template: '{{ hasKey .Values.missing "a" }}'
  gives: null
- template: "{{ .Values.missing | keys | len }}"
  gives: "0"
- template: '{{ printf "%s|%d|%v|%5s|%-5s|%05d|%.2f|%q|%x|%t|%T|%%|%+d|%3.1s|%e|%g" "a" 3 .Values.big "a" "b" -42 1.005 "b\"" 255 true 1.5 1 "xyz" 12.5 0.5 }}'
  gives: a|3|1e+06|    a|b    |-0042|1.00|"b\""|ff|true|float64|%|+1|  x|1.250000e+01|0.5
- template: '{{ printf "%s %d %s" .Values.count .Values.count .Values.missing }} {{ printf "%s" }} {{ printf "a" 1 "b" }} {{ printf "%[2]s%[1]s" "a" "b" }}'
  gives: "%!s(float64=4) %!d(float64=4) %!s(<nil>) %!s(MISSING) a%!(EXTRA int=1, string=b) ba"
- template: '{{ printf "%s %v %q %s" .Values.list .Values.map (list "a") (dict "a" "b") }} {{ printf "%.0f" .Values.big }} {{ printf "%*d" 4 1 }}'
  gives: '[%!s(float64=1) %!s(float64=1) b] map[a:map[x:y] b-c:on] ["a"] map[a:b] 1000000    1'
- template: '{{ print 1 2 "a" "b" 3 nil }}{{ println 1 "a" }}'
  gives: |
    1 2ab3 <nil>1 a
- template: "{{ html \"<a href='x'>&\\\"\" }} {{ js \"a'<=\\\"\" }} {{ urlquery \"a b&c/é~*\" }}"
  gives: "&lt;a href=&#39;x&#39;&gt;&amp;&#34; a\\'\\u003C\\u003D\\\" a+b%26c%2F%C3%A9~%2A"
- template: '{{ quote .Values.missing }}|{{ quote 1 "a\nb" "é" }}|{{ squote "a" nil }}|{{ quote .Values.big }}|{{ quote .Values.list }}|{{ cat "a" nil 1 }}|{{ toString .Values.missing }}'
  gives: "|\"1\" \"a\\nb\" \"é\"|'a'|\"1e+06\"|\"[1 1 b]\"|a 1|<nil>"
- template: '{{ kindOf 1 }} {{ kindOf (add 1 1) }} {{ kindOf (int 1.5) }} {{ kindOf .Values.count }} {{ kindOf .Values.missing }} {{ typeOf .Values.map }} {{ typeOf .Values.list }} {{ kindIs "bool" true }} {{ kindOf (len "a") }}'
  gives: int int64 int float64 invalid map[string]interface {} []interface {} true int
- template: '{{ default "d" 0 }} {{ default "d" false }} {{ default "d" (list) }} {{ default "d" "0" }} {{ default "d" }} {{ coalesce "" 0 "c" }} {{ empty (dict) }} {{ all 1 "" }} {{ any 0 "a" }} {{ coalesce "" 0 }}'
  gives: "d d d 0 d c true false true "
- template: '{{ ternary "a" "b" .Values.text }}'
  gives: null
- template: '{{ ternary "a" "b" .Values.on1 }} {{ deepEqual (list 1) (list 1) }} {{ deepEqual 1 1.0 }}'
  gives: a true false
- template: '{{ kebabcase "FirstName" }} {{ kebabcase "widget-operator" }} {{ snakecase "HTTPServer" }} {{ snakecase "NoHTTPS" }} {{ snakecase "GO PATH" }} {{ kebabcase "http2xx" }} {{ snakecase "HTTP20xOK" }} {{ snakecase "Duration2m3s" }} {{ snakecase "Bld4Floor3rd" }} {{ kebabcase "a_b.c" }} {{ snakecase "k8sApp" }} {{ snakecase "s3Bucket" }} {{ kebabcase "v1" }}'
  gives: first-name widget-operator http_server no_https go_path http-2xx http_20x_ok duration_2m3s bld4_floor_3rd a-b.c k_8s_app s3_bucket v1
- template: '{{ camelcase "http_server" }} {{ camelcase "no-https" }} {{ camelcase "_complex__case_" }} {{ camelcase "some words" }} {{ camelcase "firstName" }} {{ camelcase "GO_PATH" }}'
  gives: HttpServer NoHttps _Complex_Case_ SomeWords FirstName GoPath
- template: '{{ title "hello wOrld-x it''s" }} {{ untitle "Hello World" }} {{ swapcase "This Is" }} {{ initials "First Try" }} {{ nospace " a b " }} {{ plural "one" "many" 2 }}'
  gives: Hello WOrld-X It'S hello world tHIS iS FT ab many
- template: '{{ trunc 3 "abcdef" }} {{ trunc -2 "abcdef" }} {{ trunc -9 "ab" }} {{ substr 1 3 "abcdef" }} {{ substr -1 2 "abc" }} {{ substr 1 -1 "abc" }} {{ abbrev 5 "hello world" }} {{ abbrevboth 5 10 "1234 5678 9123" }}'
  gives: abc ef ab bc ab bc he... ...5678...
- template: '{{ wrap 5 "aa bb cccccccc d" }}|{{ wrapWith 3 "," "abcdefg h" }}|{{ repeat 2 "ab" }}|{{ replace "" "-" "ab" }}|{{ trimAll "$-" "-$a$" }}|{{ trimSuffix "" "a" }}|{{ trimAll "a" "aa" }}'
  gives: |-
    aa bb
    cccccccc
    d|abc,def,g h|abab|-a-b-|a|a|
- template: '{{ splitList "," "" | len }} {{ (split "$" "a$b")._1 }} {{ (splitn "$" 2 "a$b$c")._1 }} {{ join "," (list 1 nil "a") }} {{ join "," "a" }} {{ join "," .Values.missing }} {{ sortAlpha (list "b" 1 "A") }} {{ toStrings (list 1 2) }}'
  gives: 1 b b$c 1,a a  [1 A b] [1 2]
- template: '{{ base "a/b/" }} {{ base "" }} {{ dir "a" }} {{ dir "/a/b/../c" }} {{ clean "a//b/./" }} {{ ext "a.tar.gz" }} {{ ext ".rc" }} {{ isAbs "/a" }} {{ osBase "a/b" }}'
  gives: b . . /a a/b .gz .rc true b
- template: '{{ int "12" }} {{ int "1.0" }} {{ int "0x10" }} {{ int "a" }} {{ int 1.9 }} {{ int true }} {{ int .Values.missing }} {{ atoi "012" }} {{ float64 "1.5" }} {{ toDecimal "0777" }} {{ int "010" }} {{ int "1.5" }}'
  gives: 12 1 16 0 1 1 0 12 1.5 511 8 0
- template: '{{ add 1 "2" 3.5 }} {{ sub 1 3 }} {{ mul 2 3 4 }} {{ div 7 2 }} {{ mod 7 2 }} {{ max 1 "5" }} {{ min 2 1 }} {{ add1 1 }} {{ addf 0.1 0.2 }} {{ divf 1 4 }} {{ mulf 1.1 3 }} {{ subf 1 0.9 }} {{ maxf 1 1.5 }} {{ ceil 1.1 }} {{ floor -1.1 }} {{ round 1.256 2 }} {{ mulf 1024 1024 }}'
  gives: 6 -2 24 3 1 5 1 2 0.3 0.25 3.3 0.1 1.5 2 -2 1.26 1.048576e+06
- template: "{{ div 1 0 }}"
  gives: null
- template: "{{ until 3 }} {{ until -2 }} {{ untilStep 0 7 3 }} {{ untilStep 3 0 1 }} {{ seq 3 }} {{ seq 2 -1 }} {{ seq 0 2 6 }} {{ seq 0 }}"
  gives: "[0 1 2] [0 -1] [0 3 6] [] 1 2 3 2 1 0 -1 0 2 4 6 1 0"
- template: '{{ first .Values.list }} {{ last (list) }} {{ rest .Values.list }} {{ initial .Values.list }} {{ reverse .Values.list }} {{ uniq (list 1 1 "1" 1.0) }} {{ without .Values.list "b" }} {{ without .Values.list 1 }} {{ has 1 .Values.list }} {{ has "b" .Values.missing }} {{ compact (list "" 1) }}'
  gives: 1  [1 b] [1 1] [b 1 1] [1 1 1] [1 1] [1 1 b] false false [1]
- template: "{{ slice .Values.list 1 }} {{ slice .Values.list 0 1 }} {{ chunk 2 .Values.list }} {{ concat (list 1) (list 2) }} {{ prepend (list 1) 0 }} {{ mustAppend (list) 1 }} {{ push (list) 2 }}"
  gives: "[1 b] [1] [[1 1] [b]] [1 2] [0 1] [1] [2]"
- template: "{{ first .Values.missing }}"
  gives: null
- template: "{{ append .Values.missing 1 }}"
  gives: null
- template: '{{ slice "abc" 1 }}'
  gives: null
- template: '{{ dict "a" }} {{ dict 1 2 }} {{ get .Values.map "none" | quote }} {{ pluck "a" (dict "a" 1) (dict) }} {{ pick .Values.map "a" "z" }} {{ omit .Values.map "a" }} {{ unset (dict "a" 1) "a" }} {{ set (dict) "a" nil }} {{ values (dict "a" 1) }}'
  gives: map[a:] map[1:2] "" [1] map[a:map[x:y]] map[b-c:on] map[] map[a:<nil>] [1]
- template: '{{ dig "a" "x" "none" .Values.map }} {{ dig "z" "y" "none" .Values.map }} {{ dig "map" "b-c" "none" .Values.AsMap }}'
  gives: y none on
- template: '{{ dig "b-c" "x" "none" .Values.map }}'
  gives: null
- template: '{{ merge (dict "a" 0 "b" false "c" "" "d" 1 "e" (list) "f" (dict "x" 1)) (dict "a" 1 "b" true "c" "c" "d" 2 "e" (list 1) "f" (dict "x" 2 "y" 2) "g" nil "h" false) | toJson }}'
  gives: '{"a":1,"b":true,"c":"c","d":1,"e":[1],"f":{"x":1,"y":2},"h":false}'
- template: '{{ mergeOverwrite (dict "a" 1 "b" true "c" "c" "d" (list 1) "e" 1 "f" (dict "x" 1) "g" (dict "x" 1)) (dict "a" 0 "b" false "c" "" "d" (list) "e" nil "f" (dict) "g" 1) | toJson }}'
  gives: '{"a":0,"b":false,"c":"","d":[],"e":null,"f":{"x":1},"g":1}'
- template: '{{ $a := dict "k" (dict) }}{{ $b := deepCopy $a }}{{ $_ := set $b.k "x" 1 }}{{ $_ := set .Values.map "new" 1 }}{{ $a }} {{ .Values.map.new }}{{ $_ := unset .Values.map "new" }}'
  gives: map[k:map[]] 1
- template: '{{ b64enc "é" }} {{ b64dec "w6k=" }} {{ b64dec "a b" }} {{ b32enc "hello" }} {{ b32enc "a" }} {{ b32dec "ME======" }} {{ sha1sum "a" }} {{ sha256sum "" | trunc 8 }} {{ sha512sum "" | trunc 8 }} {{ adler32sum "abc" }}'
  gives: w6k= é illegal base64 data at input byte 1 NBSWY3DP ME====== a 86f7e437faa5a7fce15d1ddcb9eaeaea377667b8 e3b0c442 cf83e135 38600999
- template: '{{ toJson (dict "b" "<&>" "10" 1 "9" .Values.big "é" nil) }} {{ toRawJson "<" }} {{ toPrettyJson (dict "a" (list 1 (dict)) "b" (list)) }} {{ toJson .Values.missing }}'
  gives: |-
    {"10":1,"9":1000000,"b":"\u003c\u0026\u003e","é":null} "<" {
      "a": [
        1,
        {}
      ],
      "b": []
    } null
- template: '{{ toYaml (dict "a" (list 1 (list 2 3) (dict "x" (list "y") "z" (dict))) "b" (list) "n" nil "big" .Values.big "half" .Values.half) }}'
  gives: |-
    a:
    - 1
    - - 2
      - 3
    - x:
      - "y"
      z: {}
    b: []
    big: 1000000
    half: 0.5
    "n": null
- template: "{{ toYaml (list \"\" \"yes\" \"1.0\" \"012\" \"1:30\" \"2020-01-01\" \"a: b\" \"a #b\" \"-\" \"- a\" \"-a\" \"*\" \" a\" \"it's\" \"\\\"q\\\"\" \"a\\tb\" \"~\" \"=\" \"1e3\" \"é\" \"{a}\" \"a,b\" \"0x\" \"?\" \"a:\" \"😀\" \"1_0\" \".5\" \"---\") }}"
  gives: |-
    - ""
    - "yes"
    - "1.0"
    - "012"
    - "1:30"
    - "2020-01-01"
    - 'a: b'
    - 'a #b'
    - '-'
    - '- a'
    - -a
    - '*'
    - ' a'
    - it's
    - '"q"'
    - "a\tb"
    - "~"
    - =
    - "1e3"
    - é
    - '{a}'
    - a,b
    - 0x
    - '?'
    - 'a:'
    - "\U0001F600"
    - "1_0"
    - ".5"
    - '---'
- template: '{{ toYaml (dict "a" "one\ntwo" "b" "one\n" "c" "one\n\n" "d" " one\ntwo" "e" "one \ntwo" "f" (list "a\n\nb\n")) }}'
  gives: |-
    a: |-
      one
      two
    b: |
      one
    c: |+
      one

    d: |2-
       one
      two
    e: "one \ntwo"
    f:
    - |
      a

      b
- template: '{{ toYaml (dict "plain" (repeat 30 "word " | trim) "single" (repeat 30 "a: b " | trim) "double" (repeat 30 "a\t  b ") "list" (list (repeat 40 "abc " | trim))) }}'
  gives: |-
    double: "a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t
      \ b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b
      a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b a\t  b "
    list:
    - abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc
      abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc abc
    plain: word word word word word word word word word word word word word word word
      word word word word word word word word word word word word word word word
    single: 'a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a:
      b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b a: b'
- template: '{{ toYaml (dict "a10" 1 "a9" 1 "B" 1 "a" 1 "_" 1 "1" 1 "a.b" 1 "a-b" 1 "y" 1 "a01" 1) }}'
  gives: |-
    _: 1
    "1": 1
    B: 1
    a: 1
    a-b: 1
    a.b: 1
    a01: 1
    a9: 1
    a10: 1
    "y": 1
- template: '{{ toYaml "a" }}|{{ toYaml 1 }}|{{ toYaml .Values.missing }}|{{ toYaml (dict) }}|{{ toYaml "a\nb" }}|{{ toYamlPretty (dict "a" (list 1 (dict "b" (list 2)))) }}'
  gives: |-
    a|1|null|{}||-
      a
      b|a:
      - 1
      - b:
          - 2
- template: '{{ (fromYaml "a: [1, yes]").a }} {{ hasKey (fromYaml "a: [") "Error" }} {{ hasKey (fromYaml "- a") "Error" }} {{ fromYaml "" }} {{ fromYamlArray "[a]" }} {{ (fromJson "{\"a\":1000000}").a }} {{ fromJsonArray "[1]" }} {{ fromYaml "---\na: 1\n---\nb: 2" }}'
  gives: "[1 true] true true map[] [a] 1e+06 [1] map[a:1]"
- template: '{{ regexMatch "^a+$" "aa" }} {{ regexMatch "(" "a" }} {{ regexFind "[0-9]+" "a12b" }} {{ regexFindAll "a." "abacad" 2 }} {{ regexSplit "z+" "pizzaz" -1 }} {{ regexSplit "," "a,b,c" 2 }} {{ regexSplit "" "ab" -1 }} {{ regexQuoteMeta "1.2+" }}'
  gives: true false 12 [ab ac] [pi a ] [a b,c] [a b] 1\.2\+
- template: '{{ regexReplaceAll "(a+)b" "aab-ab" "${1}c" }} {{ regexReplaceAll "(a)" "a" "$1c|$1|$$" }} {{ regexReplaceAll "(?P<n>a)" "a" "$n" }} {{ regexReplaceAll "x*" "axb" "-" }} {{ regexReplaceAllLiteral "a" "bab" "$1" }}'
  gives: aac-ac |a|$ a -a-b- b$1b
- template: '{{ regexFind "(" "a" }}'
  gives: null
- template: '{{ range list ">=1.21-0" "!=1.34.x" "!=1.33" "~1.34" "^1.2" "1.30 - 1.34" ">1.34" "<=1.34" "<1.34-0" ">=1.20, <1.30 || 1.x" "*" "1.34" "> 1.33.x" "~1" "^0.0.1" }}{{ semverCompare . "v1.34.2" }} {{ end }}'
  gives: "true false true true true true false true false true true true true true false "
- template: '{{ range list ">=1.21" ">=1.21-0" ">=1.21-0 <1.40" "<1.35" ">=1.34.2-0" }}{{ semverCompare . "v1.34.2-eks-1" }} {{ end }}{{ semverCompare "^0.2.1" "0.3.0" }} {{ semverCompare ">=2024.1" "2024.01.5" }}'
  gives: false true true false true false true
- template: '{{ semverCompare ">=1" "latest" }}'
  gives: null
- template: '{{ semverCompare "newer" "1.0.0" }}'
  gives: null
- template: '{{ $v := semver "v1.2-rc.1+b" }}{{ $v }} {{ $v.Major }} {{ $v.Prerelease }} {{ $v.Original }} {{ (semver "1.0.0").Compare $v }} {{ $v.LessThan (semver "1.2.0") }}'
  gives: 1.2.0-rc.1+b 1 rc.1 v1.2-rc.1+b -1 true
- template: '{{ $u := urlParse "https://me@example.com:8080/a%20b?q=1#f" }}{{ $u.host }} {{ $u.hostname }} {{ $u.path }} {{ $u.userinfo }} {{ urlJoin $u }} {{ duration "3700" }}'
  gives: example.com:8080 example.com /a b me https://me@example.com:8080/a%20b?q=1#f 1h1m40s
- template: "{{ .Chart.Name }} {{ .Chart.Version }} {{ .Chart.AppVersion }} {{ .Chart.IsRoot }} {{ .Chart.Description }} {{ .Release.Revision }} {{ .Release.IsInstall }} {{ .Release.Service }} {{ .Template.BasePath }}"
  gives: widget 1.10.0 2.0 true  1 true Helm widget/templates
- template: '{{ .Capabilities.KubeVersion }} {{ .Capabilities.KubeVersion.GitVersion }} {{ .Capabilities.KubeVersion.Minor }} {{ .Capabilities.APIVersions.Has "policy/v1" }} {{ has "apps/v1" .Capabilities.APIVersions }} {{ .Capabilities.APIVersions.Has "example.com/v1" }}'
  gives: v1.34.0 v1.34.0 34 true true false
- template: '{{ .Files.Get "files/a.txt" }}{{ .Files.Get "none" }}{{ .Files.Lines "files/a.txt" }} {{ (.Files.Glob "files/*").AsConfig }} {{ (.Files.Glob "**.{txt,md}").AsSecrets }} {{ len (.Files.Glob "*.txt") }}'
  gives: |-
    one
    two
    [one two] a.txt: |
      one
      two a.txt: b25lCnR3bwo= 0
- template: '{{ hasKey .Values "nothing" }} {{ .Values.text | }}'
  gives: false words
- template: "{{/* a */ }}"
  gives: null
- template: "{{ end }}"
  gives: null
- template: "{{ 0x1p4 }} {{ 0x1.8p-1 }}"
  gives: "16 0.75"
