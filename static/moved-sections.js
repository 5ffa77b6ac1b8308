// The id of a further section holds its number, as in `#s2-history`. When sections before it come or go, or it
// becomes a part of another, an old link still finds it by its title.

const formerTitle = /^#s\d+-(.+?)(-notes)?$/.exec(location.hash)?.[1];
if (formerTitle && !document.getElementById(location.hash.slice(1))) {
  const isFix = /fix|solution|resol|solve|remed|what-to-do|action|correct/.test(formerTitle);
  const section =
    document.getElementById(formerTitle) ?? document.getElementById(isFix ? "solutions" : "what-it-means");
  section?.scrollIntoView();
}
