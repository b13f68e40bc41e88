// The cmdlets whose paths Claude Code checks, with the parameters that it knows. Each was found by recording.
import type { Access } from "../rules/path-rules";
import { byName, words } from "../word-lists";

// A final `/` takes a path, and a final `=` any other value. The rest are switches.

const READERS = {
  "get-childitem": `path/ literalpath/ include= exclude= recurse depth= force name attributes=
    followsymlink directory file hidden readonly system filter=`,
  "get-content": `readcount= totalcount= tail= path/ literalpath/ include= exclude= force credential=
    delimiter= wait raw encoding= asbytestream first= head= last= filter=`,
  "get-item": `path/ literalpath/ include= exclude= force credential= filter=`,
  "get-itemproperty": `path/ literalpath/ name= include= exclude= credential= filter=`,
  "get-itempropertyvalue": `path/ literalpath/ name= include= exclude= credential= filter=`,
  "get-filehash": `path/ literalpath/ inputstream= algorithm=`,
  "format-hex": `path/ literalpath/ inputobject= encoding= count= offset= raw`,
  "test-path": `path/ literalpath/ include= exclude= pathtype= isvalid credential= olderthan=
    newerthan= filter=`,
  "resolve-path": `path/ literalpath/ relative relativebasepath= force credential=`,
  "convert-path": `path/ literalpath/`,
  "select-string": `culture= inputobject= pattern= path/ literalpath/ raw simplematch casesensitive
    quiet list noemphasis include= exclude= notmatch allmatches encoding= context=`,
  "set-location": `path/ literalpath/ passthru stackname=`,
  "push-location": `path/ literalpath/ passthru stackname=`,
  "pop-location": `passthru stackname=`,
  "select-xml": `path/ literalpath/ xml= content= xpath= namespace=`,
  "get-acl": `path/ literalpath/ audit include= exclude= filter=`,
  "get-winevent": `path/ logname= listlog= listprovider= providername= maxevents= filterxpath= force
    oldest`,
};

const WRITERS = {
  "clear-content": `path/ literalpath/ include= exclude= force credential= whatif confirm filter=`,
  "remove-item": `path/ literalpath/ include= exclude= recurse force credential= whatif confirm
    filter=`,
  "new-item": `path/ itemtype= value= force credential= whatif confirm name/ target/ type=`,
  "copy-item": `path/ literalpath/ destination/ container force include= exclude= recurse passthru
    credential= whatif confirm fromsession= tosession= filter=`,
  "move-item": `path/ literalpath/ destination/ force include= exclude= passthru credential= whatif
    confirm filter=`,
  "rename-item": `path/ literalpath/ newname= force passthru credential= whatif confirm`,
  "set-item": `path/ literalpath/ value= force passthru include= exclude= credential= whatif
    confirm filter=`,
  "clear-item": `path/ literalpath/ force include= exclude= credential= whatif confirm filter=`,
  "out-file": `filepath/ literalpath/ encoding= append force noclobber width= nonewline
    inputobject= whatif confirm`,
  "tee-object": `inputobject= filepath/ literalpath/ append encoding=`,
  "export-csv": `inputobject= path/ literalpath/ force noclobber encoding= append delimiter=
    useculture includetypeinformation notypeinformation quotefields= usequotes= noheader
    whatif confirm`,
  "export-clixml": `depth= path/ literalpath/ inputobject= force noclobber encoding= whatif confirm`,
  "export-alias": `path/ literalpath/ name= passthru as= append force noclobber description= scope=
    whatif confirm`,
  "expand-archive": `path/ literalpath/ destinationpath/ force passthru whatif confirm`,
  "compress-archive": `path/ literalpath/ destinationpath/ compressionlevel= update force passthru whatif
    confirm`,
  "set-itemproperty": `path/ literalpath/ name= value= inputobject= passthru force include= exclude=
    credential= whatif confirm filter=`,
  "new-itemproperty": `path/ literalpath/ name= propertytype= value= force include= exclude= credential=
    whatif confirm filter=`,
  "remove-itemproperty": `path/ literalpath/ name= force include= exclude= credential= whatif confirm filter=`,
  "invoke-webrequest invoke-restmethod": `followrellink maximumfollowrellink= usebasicparsing uri= httpversion= websession=
    allowunencryptedauthentication authentication= credential= usedefaultcredentials
    certificatethumbprint= certificate= skipcertificatecheck token= useragent=
    disablekeepalive headers= skipheadervalidation allowinsecureredirect
    maximumredirection= maximumretrycount= retryintervalsec= method= proxy=
    proxycredential= body= form= contenttype= transferencoding= infile/ outfile/
    passthru resume skiphttperrorcheck timeoutsec=`,
  "set-content add-content": `value= passthru path/ literalpath/ include= exclude= force credential= whatif
    confirm nonewline encoding= asbytestream filter=`,
};

const COMMON = `verbose debug erroraction= warningaction= informationaction= progressaction= errorvariable=
  warningvariable= informationvariable= outvariable= outbuffer= pipelinevariable= ea= wa= infa= proga=`;

export type Takes = "path" | "value" | "nothing";

export interface PathCmdlet {
  readonly access: Access;
  readonly parameters: ReadonlyMap<string, Takes>;
}

function parametersIn(list: string): Map<string, Takes> {
  return new Map(
    [...words(list)].map((entry): [string, Takes] =>
      entry.endsWith("/")
        ? [entry.slice(0, -1), "path"]
        : entry.endsWith("=")
          ? [entry.slice(0, -1), "value"]
          : [entry, "nothing"],
    ),
  );
}

/** The parameters that every cmdlet has. */
export const COMMON_PARAMETERS: ReadonlyMap<string, Takes> = parametersIn(COMMON);

function cmdletsIn(table: Record<string, string>, access: Access): [string, PathCmdlet][] {
  return [...byName(table)].map(([name, list]) => {
    const aliases = list.includes("literalpath/") ? "lp/ pspath/" : "";
    return [name, { access, parameters: parametersIn(`${list} ${aliases} ${COMMON}`) }];
  });
}

export const PATH_CMDLETS: ReadonlyMap<string, PathCmdlet> = new Map([
  ...cmdletsIn(READERS, "Read"),
  ...cmdletsIn(WRITERS, "Edit"),
]);
