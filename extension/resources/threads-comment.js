// "This is a criticism" moves the choice of name to a pseudonym. Unticking it never moves it back to the real name.
$( () => {
	const form = document.getElementById( 'footpath-comment' );
	const critical = form && form.elements.critical;
	if ( !critical ) {
		return;
	}
	critical.addEventListener( 'change', () => {
		if ( critical.checked ) {
			form.elements.offered.value = '1';
			if ( form.elements[ 'wpfootpath-as' ].value === 'self' ) {
				form.querySelector( '[value^="pseudonym:"]' ).checked = true;
			}
		}
	} );
} );
