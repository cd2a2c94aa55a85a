// Gives the browser's time zone to the fields that ask for it, if the server knows that zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const known = [...document.querySelector("select[name=time_zone]").options].some(({ value }) => value === zone);
if (known) for (const field of document.querySelectorAll("[data-guess-zone]")) field.value = zone;
