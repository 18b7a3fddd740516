// Makes the link in a mail one step for a person.
// A scanner that drives a browser is left with the button.
if ( !navigator.webdriver ) {
	document.getElementById( 'footpath-unsubscribe' ).submit();
}
