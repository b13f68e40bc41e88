// PowerShell's built-in read-only commands. The list is unpublished: each entry here was found by recording.
import { byName, words } from "../word-lists";

/** Read-only whatever their parameters. */
export const ANY_PARAMETERS = words(`
  format-custom format-list format-table format-wide get-culture get-host get-uiculture get-uptime 
  group-object measure-object out-host out-string select-object sort-object where-object get-computerinfo`);

/** Read-only with no other parameters than these and the common ones, each written out in full. */
export const CMDLET_PARAMETERS = byName({
  "compare-object": `referenceobject differenceobject syncwindow property excludedifferent includeequal
    passthru culture casesensitive`,
  "convert-path": `path literalpath`,
  "convertfrom-json": `inputobject ashashtable depth noenumerate`,
  "convertto-csv": `inputobject delimiter notypeinformation usequotes noheader`,
  "convertto-html": `inputobject property body head title as fragment`,
  "convertto-json": `inputobject depth compress enumsasstrings asarray`,
  "convertto-xml": `depth inputobject notypeinformation as`,
  "format-hex": `path literalpath inputobject encoding count offset`,
  "get-alias": `name exclude scope definition`,
  "get-childitem": `path literalpath filter include exclude recurse depth force name attributes directory
    file hidden readonly system`,
  "get-content": `readcount totalcount tail path literalpath delimiter raw encoding head`,
  "get-date": `date displayhint uformat format asutc`,
  "get-filehash": `path literalpath inputstream algorithm`,
  "get-history": `id count`,
  "get-item": `path literalpath force`,
  "get-itemproperty": `path literalpath name`,
  "get-itempropertyvalue": `path literalpath name`,
  "get-location": `psprovider psdrive stack stackname`,
  "get-member": `inputobject name membertype view static force`,
  "get-psdrive": `name scope psprovider`,
  "get-psprovider": `psprovider`,
  "get-random": `setseed maximum minimum inputobject count shuffle`,
  "get-timezone": `id listavailable name`,
  "get-unique": `inputobject asstring ontype caseinsensitive`,
  "join-path": `path childpath additionalchildpath`,
  "join-string": `property separator singlequote doublequote formatstring inputobject`,
  "pop-location": `passthru stackname`,
  "push-location": `path literalpath passthru stackname`,
  "resolve-path": `path literalpath relative`,
  "select-string": `inputobject pattern path literalpath raw simplematch casesensitive quiet list noemphasis
    notmatch allmatches encoding context`,
  "set-location": `path literalpath passthru stackname`,
  "split-path": `path literalpath qualifier noqualifier parent leaf leafbase extension isabsolute`,
  "start-sleep": `seconds milliseconds duration`,
  "test-path": `path literalpath filter include exclude pathtype isvalid olderthan newerthan`,
  "write-host": `object nonewline separator foregroundcolor backgroundcolor`,
  "write-output": `inputobject noenumerate`,
  "get-winevent": `logname listlog listprovider providername path maxevents filterxpath force oldest`,
  "get-acl": `path literalpath audit filter include exclude`,
  "get-netadapter": `name interfacedescription interfaceindex physical`,
  "get-netipaddress": `interfaceindex interfacealias addressfamily type`,
  "get-netroute": `interfaceindex interfacealias addressfamily destinationprefix`,
  "get-dnsclient": `interfaceindex interfacealias`,
});

/** The same for programs. An option that begins with `/` is not looked at. */
export const PROGRAM_OPTIONS = byName({
  "whoami ver systeminfo tasklist getmac tree findstr ipconfig": "",
  netstat: "a b e f n o p q r s t x y",
  hostname: "a d f i s",
  arp: "a g v n",
  route: "4 6",
});
