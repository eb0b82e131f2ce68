import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
var l=/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;function c(n){return n.replace(l,t=>t===`
`?"\\n":`\\u${t.charCodeAt(0).toString(16).padStart(4,"0")}`)}function o(n){return c(n).replaceAll("##[","## [").replace(/^(\s*):(?=:)/,"$1: ")}function x(n){let t=e=>`\\u${e.charCodeAt(0).toString(16).padStart(4,"0")}`;return`${JSON.stringify(n,null,2).replace(/#(?=#\[)|[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,t)}
`}function u(n,t){return"`".repeat((n.match(/`+/g)??[]).reduce((e,s)=>Math.max(e,s.length+1),t))}function a(n){let t=o(n),[e,s]=[u(t,1),t.includes("`")||t.trim()===""?" ":""];return e+s+t+s+e}var f=/^["'(]*(?:[\p{L}\p{N}]+(?:['’,-][\p{L}\p{N}]+)*|v?\d[\d.]*\d|…)?["').,;:?!]*$/u,d=/\bGH-\d|\b[0-9a-f]{7,40}\b/i;function $(n){let t=(r,i)=>f.test(r)&&!d.test(r)&&!(i===0&&/^(\d+[.)]|:)/.test(r)&&!/^\d+\.\d/.test(r)),e=o(n).split(/\s+/).filter(Boolean),s=[];for(let r=0;r<e.length;){let i=r;for(;r<e.length&&!t(e[r],r);)r++;let[,g="",p=""]=/^(.+?)([.,;:]?)$/s.exec(e.slice(i,r).join(" "))??[];s.push(r>i?a(g)+p:e[r++])}return s.join(" ")}function S(n){return n.replaceAll("|","\\|")}function m(n,t){let e=t.replace(/\n$/,"").split(`
`).map(o).join(`
`),s=u(e,3);return`${s}${n}
${e}
${s}`}function L(n){return c(n).replace(/[^\p{L}\p{N} .+…()-]/gu,t=>`#${t.codePointAt(0)};`)}export{o as a,x as b,a as c,$ as d,S as e,m as f,L as g};
