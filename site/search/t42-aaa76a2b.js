errbookShard(["detachedinstanceerror","illegalstateexception"]);
