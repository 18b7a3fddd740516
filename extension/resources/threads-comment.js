// "This is a criticism" moves the choice of name to a pseudonym. Unticking it never moves the
// choice back to the real name.
document.addEventListener( 'change', ( { target } ) => {
	if ( !target.matches( '#footpath-comment [name="critical"]:checked' ) ) {
		return;
	}
	const fields = target.form.elements;
	fields.offered.value = '1';
	if ( fields[ 'wpfootpath-as' ].value === 'self' ) {
		target.form.querySelector( '[value^="pseudonym:"]' ).checked = true;
	}
} );
