<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

/** Why a page is in a box. Each has a message `footpath-reason-<value>`. */
enum Reason: string {
	case Editors = 'editors';
	case Readers = 'readers';
	case Text = 'text';
}
