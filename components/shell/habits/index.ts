// How the whole page behaves, on any screen. Importing this file sets it up, once.
import { keepFocusInPlace } from "./keep-focus";
import { acceptScreensOfAnyType } from "./screen-data";
import { ignoreRepeatedPresses } from "./single-press";
import { listenForUndoKeys } from "./undo-keys";
import { cacheForOfflineUse } from "./offline";

acceptScreensOfAnyType();
ignoreRepeatedPresses();
keepFocusInPlace();
listenForUndoKeys();
void cacheForOfflineUse();
